// Prints each message of a game as a line: node print_follow.mjs URL GAME_ID

import { Client } from "../../../service/client/client.js";

const [url, id] = process.argv.slice(2);
for await (const message of new Client(url).follow(id)) console.log(JSON.stringify(message));
