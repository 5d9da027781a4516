// A TCP proxy on loopback in front of the service, which fails as networks do.

import { once } from "node:events";
import { connect, createServer } from "node:net";

const SERVICE = new URL(process.env.SERVICE_URL);

export class Wire {
  refusesSockets = false;
  isSilent = false;
  sockets = 0;
  /** The next answer to a request that matches is lost with its connection. */
  losesAnswerTo = null;
  /** Each answers one request that matches in the service's place: `[pattern, status, headers]`. */
  standIns = [];
  #ends = new Set();
  #server = createServer({ noDelay: true }, (near) => this.#relay(near));

  async open() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  cut() {
    for (const end of this.#ends) end.destroy();
  }

  close() {
    this.#server.close();
    this.cut();
  }

  #relay(near) {
    const far = connect({ host: SERVICE.hostname, port: SERVICE.port, noDelay: true });
    let isSocket = false;
    let isDead = false;
    let isLosing = false;
    near.on("data", (chunk) => {
      if ((isDead ||= this.isSilent)) return;
      const text = isSocket ? unmasked(chunk) : chunk.toString();
      if (text.startsWith("GET /v1/socket")) {
        if (this.refusesSockets) return near.end("HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n");
        isSocket = true;
        this.sockets++;
      }
      if (this.standIns[0]?.[0].test(text)) {
        const [, status, headers = ""] = this.standIns.shift();
        return near.end(`HTTP/1.1 ${status} Made up\r\n${headers}Connection: close\r\nContent-Length: 0\r\n\r\n`);
      }
      if (this.losesAnswerTo?.test(text)) [isLosing, this.losesAnswerTo] = [true, null];
      far.write(chunk);
    });
    far.on("data", (chunk) => {
      if (isLosing) near.destroy();
      else if (!(isDead ||= this.isSilent)) near.write(chunk);
    });
    for (const [end, other] of [
      [near, far],
      [far, near],
    ]) {
      this.#ends.add(end);
      end.on("error", () => {});
      end.on("close", () => {
        this.#ends.delete(end);
        other.destroy();
      });
    }
  }
}

function unmasked(frame) {
  const start = (frame[1] & 127) === 126 ? 8 : 6;
  return String(frame.subarray(start).map((byte, at) => byte ^ frame[start - 4 + (at % 4)]));
}
