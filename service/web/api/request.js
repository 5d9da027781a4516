// One request to the service, repeated until it gets an answer.

const PATIENCE_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 4;
const WORTH_REPEATING = [429, 502, 503, 504];

/** The service's refusal, from its problem document. */
export class Problem extends Error {
  constructor(status, { code, detail = `The server answered with status ${status}.` }) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** crypto.randomUUID would do, but a page served over plain HTTP on a LAN does not have it. */
export function newIdempotencyKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Resolves to { headers, text }, or rejects with a Problem or the signal's reason.
 * A write carries one Idempotency-Key through all its attempts, so it happens once.
 * `onTrouble(request, cause)` hears why an attempt failed, and a null cause at the end.
 */
export async function send(method, url, { signal, onTrouble, patience = PATIENCE_SECONDS, ...content }) {
  const request = { method, ...headersAndBody(method, content) };
  try {
    for (let attempt = 0; ; attempt++) {
      const timeLimit = AbortSignal.any([signal, AbortSignal.timeout(patience * 1000)]);
      const answer = await tryOnce(url, { ...request, signal: timeLimit });
      signal.throwIfAborted();
      if (answer?.ok) return answer;
      if (answer && !WORTH_REPEATING.includes(answer.status)) throw problemIn(answer);
      onTrouble(request, answer?.status === 429 ? "busy" : "unreachable");
      await pause(Number(answer?.headers.get("Retry-After")) || backoffSeconds(attempt), signal);
    }
  } finally {
    onTrouble(request, null);
  }
}

/** The randomness keeps a whole table from coming back in the same instant. */
export function backoffSeconds(attempt) {
  return Math.min(0.25 * 2 ** attempt, LONGEST_PAUSE_SECONDS) * (1 + Math.random() / 2);
}

export async function pause(seconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  signal.throwIfAborted();
}

function headersAndBody(method, { credential, body, key }) {
  const headers = new Headers();
  if (credential) headers.set("Authorization", `Bearer ${encodeUnsendable(credential)}`);
  if (method !== "GET") headers.set("Idempotency-Key", key ?? newIdempotencyKey());
  if (body) headers.set("Content-Type", "application/json");
  return { headers, body: body instanceof ArrayBuffer ? body : JSON.stringify(body) };
}

/** A mangled credential should get the service's 401, not an exception from Headers. */
const encodeUnsendable = (text) => text.replace(/[^ -~]/g, "?");

/** Null if the connection failed, before or during the answer. */
async function tryOnce(url, request) {
  try {
    const response = await fetch(url, request);
    const { ok, status, headers } = response;
    return { ok, status, headers, text: await response.text() };
  } catch {
    return null;
  }
}

function problemIn({ status, headers, text }) {
  const isProblem = headers.get("Content-Type") === "application/problem+json";
  return new Problem(status, isProblem ? JSON.parse(text) : {});
}
