// The service would call two bots of a kind by the same name.
const NAMES = (
  "Magpie Heron Wren Kestrel Puffin Raven Finch Osprey Plover Swift " +
  "Ibis Lark Egret Rook Tern Crane Dunlin Oriole Petrel Grebe"
).split(" ");

export function newBots(amount, bot, takenNames) {
  const free = NAMES.filter((name) => !takenNames.includes(name));
  return free.slice(0, amount).map((name) => ({ bot, name }));
}
