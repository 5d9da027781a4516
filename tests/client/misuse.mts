// Each of these must be an error, or the types say too little.

import { Client, type Schema, type View } from "ninetynine-client";

const client = new Client("http://127.0.0.1");
const view: View = await client.request("GET /v1/games/{id}", { path: { id: "a" }, query: { wait: 1 } });
const me: Schema<"PersonView">["name"] = (await client.request("GET /v1/me")).name;

// @ts-expect-error
client.request("GET /v1/nothing");
// @ts-expect-error
client.request("GET /v1/games/{id}", { path: { game: me } });
// @ts-expect-error
client.create({ max_players: "two" });
// @ts-expect-error
client.move(view.id, { type: "play" });
// @ts-expect-error
view.you.hand;
// @ts-expect-error
for await (const row of client.list("GET /v1/leaderboard")) row.points;
