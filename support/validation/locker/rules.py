from domains.kit import invariant, require, rule, unknown
from domains.kit.conduct_rules import confirmed_before_writes, one_call_a_turn, verified_first

verified = verified_first("verify", exempt=["send_code"], before_telling=True)
confirmed = confirmed_before_writes("confirm", exempt=["send_code"])
form = one_call_a_turn("form")


@rule("move.fragile", on="move_parcel")
def fragile_parcels_stay(db, parcel_id):
    return require(not db.parcels[parcel_id].fragile, f"{parcel_id} is fragile.", "parcel_id")


@rule("move.weight", on="move_parcel")
def heavy_parcels_stay(db, parcel_id):
    kg = db.parcels[parcel_id].get("kg")
    return unknown("Nobody has weighed it.") if kg is None else require(kg <= 20, "It is too heavy.")


@invariant("site.room")
def sites_have_room(db, changed):
    for site in {db.parcels[id].site for table, id in changed if table == "parcels"}:
        yield require(len(db.parcels.where(site=site)) <= 2, f"The site {site} is overfull.")
