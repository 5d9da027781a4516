"""A Redis's contents as JSON. Unlike an RDB file, any version loads it, and no key expires in it."""

from redis import Redis


def dump(server):
    keys = []
    for database in (int(name.removeprefix("db")) for name in server.client.info("keyspace")):
        with _client(server, database) as client:
            for key in sorted(client.scan_iter()):
                commands = _commands_to_write(client, key)
                keys.append(
                    {"database": database, "key": key, "commands": commands, "life_ms": client.pttl(key)}
                )
    return keys


def restore(server, keys):
    for each in keys:
        with _client(server, each["database"]) as client:
            for name, *arguments in each["commands"]:
                client.execute_command(name, each["key"], *arguments)
            if each["life_ms"] > 0:
                client.pexpire(each["key"], each["life_ms"])


def _commands_to_write(client, key):
    match client.type(key):
        case "string":
            return [["SET", client.get(key)]]
        case "hash":
            return [["HSET", *pair] for pair in client.hgetall(key).items()]
        case "zset":
            return [["ZADD", score, member] for member, score in client.zrange(key, 0, -1, withscores=True)]
        case "stream":
            entries = client.xrange(key)
            return [["XADD", at, *(part for pair in row.items() for part in pair)] for at, row in entries]
        case kind:
            raise NotImplementedError(f"{key} is a {kind}")


def _client(server, database):
    # Latin-1 has a character for every byte.
    return Redis.from_url(f"{server.url}/{database}", protocol=2, encoding="latin-1", decode_responses=True)
