// A pass holds what admits this browser to one game:
//   { gameId, playerId?, name?, token?, hostToken?, inviteToken?, joining? }
// Each tab has its own, so two tabs can hold two seats. Seats are also kept for the whole browser,
// so that one can be taken back after its tab has closed.

const MOST_KEPT = 30;
const thisTab = jsonStore(() => sessionStorage);
const everyTab = jsonStore(() => localStorage);

export const credentialOf = (pass) => pass.token ?? pass.hostToken ?? pass.inviteToken;
export const passFor = (gameId) => thisTab.get(`pass:${gameId}`) ?? { gameId };
export const keptSeats = () => everyTab.get("seats") ?? [];
export const lastName = () => everyTab.get("name") ?? "";

export function keepPass(pass) {
  thisTab.set(`pass:${pass.gameId}`, pass);
  if (!pass.token) return;
  everyTab.set("name", pass.name);
  everyTab.set("seats", [{ keptAt: Date.now(), ...pass }, ...seatsBut(pass)].slice(0, MOST_KEPT));
}

export function dropPass(pass) {
  thisTab.set(`pass:${pass.gameId}`, null);
  everyTab.set("seats", seatsBut(pass));
}

const seatsBut = (pass) => keptSeats().filter((seat) => seat.token !== pass.token);

/** Where a browser forbids storage, or has no room, values last as long as the page. */
function jsonStore(storage) {
  const unsaved = new Map();
  return {
    get(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(storage().getItem(`ninetynine:${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        storage().setItem(`ninetynine:${key}`, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}
