// Every address is a fragment, which a browser keeps from servers, proxies and their logs.

export function currentRoute() {
  const [, screen = "start", id, query] = /^#\/(game|replay)\/(\w+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { screen, id, query: new URLSearchParams(query) };
}

export const gameLink = (id, query) => link(`game/${id}`, query);
export const replayLink = (id, query) => link(`replay/${id}`, query);

function link(path, query) {
  return new URL(query ? `#/${path}?${new URLSearchParams(query)}` : `#/${path}`, location.href).href;
}
