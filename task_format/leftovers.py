"""What an export lacks of the file that was imported, kept so that it can be put back without undoing an edit."""

from collections.abc import Collection

from basics.values import Json, sorted_json, thaw


def leftovers(theirs: Json, ours: Json, whole: Collection[str] = ()) -> dict[str, Json]:
    """Return what is needed to turn our export back into their file.

    `kept` has what only they say. `differs` has each place where we say something else, or they say nothing. The values
    of the keys in `whole` are never compared part by part.
    """
    differs: list[Json] = []

    def compare(theirs: Json, ours: Json, path: list[str]) -> dict[str, Json]:
        kept = {}
        for key, their in theirs.items():
            our = ours.get(key)
            if key in ours and _same(our, their):
                continue
            if our is None:
                kept[key] = their
            elif isinstance(our, dict) and isinstance(their, dict) and key not in whole:
                if inside := compare(their, our, [*path, key]):
                    kept[key] = inside
            else:
                differs.append({"at": [*path, key], "ours": our, "theirs": their})
        differs.extend({"at": [*path, key], "ours": ours[key]} for key in ours if key not in theirs)
        return kept

    kept = compare(theirs, ours, [])
    return {key: part for key, part in (("kept", kept), ("differs", differs)) if part}


def put_back(ours: Json, left: Json) -> Json:
    """Return `ours` with the leftovers in it, except where it has changed since they were taken."""
    result = thaw(ours)
    for difference in left.get("differs", ()):
        *above, key = difference["at"]
        holder = result
        for part in above:
            holder = holder.get(part) if isinstance(holder, dict) else None
        if isinstance(holder, dict) and key in holder and _same(holder[key], difference["ours"]):
            if "theirs" in difference:
                holder[key] = thaw(difference["theirs"])
            else:
                del holder[key]
    _fill(result, thaw(left.get("kept", {})))
    return result


def _fill(holder: Json, kept: Json) -> None:
    for key, part in kept.items():
        if holder.get(key) is None:
            holder[key] = part
        elif isinstance(holder[key], dict) and isinstance(part, dict):
            _fill(holder[key], part)


def _same(one: Json, other: Json) -> bool:
    return one == other and sorted_json(one) == sorted_json(other)
