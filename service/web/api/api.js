// The routes of the public API that this page uses. Paths are relative, so it works under any prefix.

import { send } from "./request.js";

const LONGEST_WAIT_SECONDS = 50;
const IMPORT_SECONDS = 180;
// The Date header counts whole seconds, so a smaller difference means nothing.
const NOTABLE_SKEW_MS = 2000;

export class Api {
  #options;
  #skew = 0;

  /** `signal` ends every request. See `send` for `onTrouble`. */
  constructor({ signal, onTrouble }) {
    this.#options = { signal, onTrouble };
    this.signal = signal;
  }

  rulebook = () => this.json("GET", "v1/rules");
  openGames = async () => (await this.json("GET", "v1/games?status=waiting&limit=20")).items;
  createGame = (body, apiKey) => this.json("POST", "v1/games", { body, credential: apiKey });
  importRecord = (body, apiKey) =>
    this.json("POST", "v1/records", { body, credential: apiKey, patience: IMPORT_SECONDS });

  /** One game, as the holder of `credential` may use it. Without one, as a spectator. */
  game = (id, credential) => new GameApi(this, `v1/games/${id}`, credential);

  /** The server's time, which deadlines are measured in. */
  now = () => Date.now() + this.#skew;

  async json(method, url, content) {
    const { headers, text } = await send(method, url, { ...this.#options, ...content });
    const skew = Date.parse(headers.get("Date")) - Date.now();
    this.#skew = Math.abs(skew) > NOTABLE_SKEW_MS ? skew : 0;
    return text ? JSON.parse(text) : null;
  }
}

class GameApi {
  #api;
  #path;
  #credential;

  constructor(api, path, credential) {
    this.#api = api;
    this.#path = path;
    this.#credential = credential;
    this.signal = api.signal;
  }

  view = () => this.#json("GET", "");
  viewAfter = (version) =>
    this.#json("GET", `?after=${version}&wait=${LONGEST_WAIT_SECONDS}`, {
      patience: LONGEST_WAIT_SECONDS + 15,
    });
  events = async (after, limit) => (await this.#json("GET", `/events?after=${after}&limit=${limit}`)).items;
  record = () => this.#json("GET", "/record");

  join = (player, key) => this.#json("POST", "/players", { body: player, key });
  remove = (playerId) => this.#json("DELETE", `/players/${playerId}`);
  start = () => this.#json("POST", "/start");
  abort = () => this.#json("POST", "/abort");
  move = (move) => this.#json("POST", "/moves", { body: move });
  rematch = () => this.#json("POST", "/rematch");

  /** EventSource cannot send a credential, so a new ticket stands in for it each time. */
  async streamUrl(query) {
    const ticket = this.#credential && (await this.#json("POST", "/tickets"));
    return `${this.#path}/stream?${new URLSearchParams({ ...query, ...ticket })}`;
  }

  #json(method, path, content) {
    return this.#api.json(method, this.#path + path, { credential: this.#credential, ...content });
  }
}
