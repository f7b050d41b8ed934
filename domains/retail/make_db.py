"""Makes db.json from a seed: `python -m domains.retail.make_db`. Every person, address and price in it is invented.

The data is full of near misses, which make good tasks: namesakes, two cards of one brand, a gift card a cent short, the
same item twice in an order, one product in two orders, a cheapest variant that is out of stock.
"""

import itertools
from pathlib import Path
from random import Random

from domains.kit import Json
from domains.kit.data_files import write_data

SEED = 2024
CUSTOMERS = 240

# A product's usual price, then its options as "name: value, value; name: ...".
PRODUCTS = {
    "Rain Jacket": (95, "color: green, navy, yellow; size: S, M, L, XL; lining: mesh, fleece"),
    "Wool Sweater": (70, "color: grey, cream, burgundy; size: S, M, L; neck: crew, roll"),
    "Trail Shoes": (120, "size: 7, 8, 9, 10, 11; color: black, orange; waterproof: yes, no"),
    "Slippers": (32, "size: 7, 8, 9, 10; material: felt, suede; color: grey, brown"),
    "Camping Tent": (260, "capacity: 2 person, 3 person, 4 person; season: summer, winter; color: green, orange"),
    "Sleeping Bag": (140, "fill: down, synthetic; length: regular, long; color: red, blue, black"),
    "Camping Stove": (65, "fuel: gas, alcohol, wood; burners: single, double; ignition: piezo, manual"),
    "Head Torch": (38, "brightness: 200 lumens, 400 lumens, 800 lumens; power source: battery, USB; color: black, red"),
    "Binoculars": (180, "magnification: 8x, 10x, 12x; waterproof: yes, no; color: black, olive"),
    "Duffel Bag": (85, "capacity: 40L, 60L, 90L; material: canvas, nylon; color: black, tan, blue"),
    "Reading Lamp": (58, "color: white, black, brass; power source: battery, USB, mains; brightness: low, high"),
    "Floor Lamp": (135, "color: white, black, brass; shade: linen, paper, glass; dimmable: yes, no"),
    "Standing Desk": (480, "width: 48 inch, 60 inch, 72 inch; top: oak, walnut, laminate; lift: crank, electric"),
    "Bar Stool": (110, "seat: leather, wood, fabric; height: 24 inch, 30 inch; color: black, natural"),
    "Area Rug": (210, "size: 4x6, 5x8, 8x10; material: wool, jute; pattern: plain, striped, floral"),
    "Duvet": (150, "size: twin, queen, king; fill: down, wool, synthetic; warmth: light, heavy"),
    "Bath Towel Set": (55, "color: white, sage, charcoal; material: cotton, bamboo; pieces: 4, 6"),
    "Ceiling Fan": (175, "span: 42 inch, 52 inch; finish: white, bronze, nickel; control: remote, pull chain"),
    "Stand Mixer": (330, "capacity: 4 quart, 6 quart; color: red, cream, silver; head: tilting, fixed"),
    "Rice Cooker": (90, "capacity: 3 cups, 6 cups, 10 cups; heating: induction, plate; color: white, black"),
    "Slow Cooker": (75, "capacity: 4 quart, 6 quart, 8 quart; control: dial, digital; color: black, silver"),
    "Frying Pan": (48, "diameter: 8 inch, 10 inch, 12 inch; material: cast iron, steel, ceramic; lid: yes, no"),
    "Chef Knife": (88, "length: 6 inch, 8 inch, 10 inch; handle: wood, resin; blade: carbon, stainless"),
    "Coffee Grinder": (105, "burr: conical, flat; drive: manual, electric; color: black, silver, white"),
    "Travel Mug": (26, "capacity: 350ml, 500ml; material: steel, ceramic; color: teal, black, pink"),
    "Monitor": (340, "screen size: 24 inch, 27 inch, 32 inch; resolution: 1080p, 1440p, 4K; panel: IPS, OLED"),
    "Webcam": (80, "resolution: 720p, 1080p, 4K; microphone: mono, stereo; mount: clip, tripod"),
    "Wifi Router": (160, "bands: dual, triple; coverage: small, medium, large; color: white, black"),
    "Portable Drive": (125, "storage: 500GB, 1TB, 2TB, 4TB; type: SSD, HDD; color: grey, blue"),
    "Record Player": (240, "drive: belt, direct; finish: walnut, black, white; bluetooth: yes, no"),
    "Projector": (620, "resolution: 1080p, 4K; light source: LED, laser, lamp; throw: short, standard"),
    "Ukulele": (78, "size: soprano, concert, tenor; wood: mahogany, koa, spruce; pickup: yes, no"),
    "Chess Set": (62, "material: wood, marble, plastic; size: travel, club; weighted: yes, no"),
    "Cordless Drill": (130, "voltage: 12V, 18V; motor: brushed, brushless; kit: bare, with case, with bits"),
    "Bird Feeder": (34, "style: tube, tray, hopper; material: cedar, metal; squirrel proof: yes, no"),
    "Rowing Machine": (780, "resistance: air, water, magnetic; foldable: yes, no; display: basic, touchscreen"),
}
FIRST_NAMES = (
    "Ada Amara Anders Bao Beatriz Callum Dalia Dmitri Elif Emeka Farah Felix Greta Hana Hugo Imani Ines Jonas Kaveh "
    "Keiko Lars Leila Malik Marta Nadia Nikhil Odile Pablo Priya Quentin Rosa Soren Tariq Thea Uma Viktor Wanda Ximena"
)
LAST_NAMES = (
    "Abara Bergstrom Castellano Dlamini Eriksen Farrow Galvez Haddad Iwata Jansen Kowalczyk Lindqvist Mbeki Novotny "
    "Okafor Petrov Quiroga Rahimi Sandoval Takeda Underhill Varga Whitlock Yilmaz Zielinski Brandt Moreau Nakamura"
)
STREETS = "Alder Bramble Copper Dunmore Foxglove Granite Harbor Juniper Kestrel Larkspur Millpond Orchard Quarry Tanner"
CITIES = (
    ("Albany", "NY", "122"), ("Boise", "ID", "837"), ("Madison", "WI", "537"), ("Omaha", "NE", "681"),
    ("Portland", "ME", "041"), ("Portland", "OR", "972"), ("Raleigh", "NC", "276"), ("Reno", "NV", "895"),
    ("Richmond", "VA", "232"), ("Sacramento", "CA", "958"), ("Savannah", "GA", "314"), ("Spokane", "WA", "992"),
    ("Tampa", "FL", "336"), ("Tucson", "AZ", "857"), ("Tulsa", "OK", "741"),
)  # fmt: skip


class _Shop:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.used: set[int] = set()
        self.data: dict[str, dict[str, Json]] = {"products": {}, "users": {}, "orders": {}}

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def number(self, digits: int) -> str:
        while (number := self.random.randrange(10 ** (digits - 1), 10**digits)) in self.used:
            pass
        self.used.add(number)
        return str(number)

    def add_product(self, name: str, price: int, options: str) -> None:
        values = {key: listed.split(", ") for key, listed in (part.split(": ") for part in options.split("; "))}
        combinations = list(itertools.product(*values.values()))
        variants: list[Json] = [
            {
                "item_id": self.number(10),
                "options": dict(zip(values, combination, strict=True)),
                "available": self.chance(0.75),
                "price": round(price * self.random.uniform(0.85, 1.2), 2),
            }
            for combination in self.random.sample(combinations, self.random.randint(8, min(14, len(combinations))))
        ]
        if self.chance(0.2):
            variants[1]["price"] = variants[0]["price"]
        if self.chance(0.3):
            min(variants, key=lambda variant: variant["price"])["available"] = False
        id = self.number(10)
        self.data["products"][id] = {"name": name, "product_id": id, "variants": {v["item_id"]: v for v in variants}}

    def address(self) -> Json:
        pick = self.random.choice
        city, state, area = pick(CITIES)
        return {
            "address1": f"{self.random.randint(10, 989)} {pick(STREETS.split())} {pick(['Street', 'Road', 'Lane'])}",
            "address2": f"{pick(['Apt', 'Unit'])} {self.random.randint(1, 480)}" if self.chance(0.7) else "",
            "city": city,
            "country": "USA",
            "state": state,
            "zip": f"{area}{self.random.randint(1, 99):02}",
        }

    def payment_method(self, source: str) -> Json:
        method: Json = {"source": source, "id": f"{source}_{self.number(7)}"}
        if source == "credit_card":
            method |= {"brand": self.random.choice(["visa", "mastercard"]), "last_four": self.number(4)}
        if source == "gift_card":
            method["balance"] = float(self.random.choice([0, 5, 15, 25, 40, 60, 100, 250, 500]))
        return method

    def add_customer(self) -> None:
        first, last = self.random.choice(FIRST_NAMES.split()), self.random.choice(LAST_NAMES.split())
        address, number = self.address(), self.number(4)
        name = {"first_name": first, "last_name": last}
        while any(u["name"] == name and u["address"]["zip"] == address["zip"] for u in self.data["users"].values()):
            address = self.address()
        sources = self.random.sample(["credit_card", "credit_card", "paypal", "gift_card"], self.random.randint(1, 4))
        user: Json = {
            "user_id": f"{first}_{last}_{number}".lower(),
            "name": name,
            "address": address,
            "email": f"{first}.{last}{self.number(4)}@example.com".lower(),
            "payment_methods": {method["id"]: method for method in map(self.payment_method, sources)},
            "orders": [],
        }
        self.data["users"][user["user_id"]] = user
        products = list(self.data["products"].values())
        favourite, other_address = self.random.choice(products), self.address()
        for _ in range(self.random.choice([0, 1, 2, 2, 3, 3, 3, 4, 4, 5])):
            bought = self.random.sample(products, self.random.choice([1, 2, 2, 3, 3, 4])) + [favourite] * self.chance(
                0.3
            )
            self.add_order(user, bought, other_address if self.chance(0.2) else address)

    def add_order(self, user: Json, products: list[Json], address: Json) -> None:
        items = []
        for product in products:
            variant = self.random.choice(list(product["variants"].values()))
            line = {"name": product["name"], "product_id": product["product_id"]}
            items.append(line | {key: variant[key] for key in ("item_id", "price", "options")})
        items += items[:1] * self.chance(0.08)
        status = self.random.choices(["pending", "delivered", "processed", "cancelled"], [40, 42, 10, 8])[0]
        total, method = (
            round(sum(item["price"] for item in items), 2),
            self.random.choice(list(user["payment_methods"])),
        )
        shipment = {"tracking_id": [self.number(12)], "item_ids": [item["item_id"] for item in items]}
        id = f"#W{self.number(7)}"
        self.data["orders"][id] = {
            "order_id": id,
            "user_id": user["user_id"],
            "address": address,
            "items": items,
            "status": status,
            "fulfillments": [shipment] if status in ("processed", "delivered") else [],
            "payment_history": [
                {"transaction_type": kind, "amount": total, "payment_method_id": method}
                for kind in (["payment", "refund"] if status == "cancelled" else ["payment"])
            ],
        }
        user["orders"].append(id)
        for card in user["payment_methods"].values():
            if card["source"] == "gift_card" and card["id"] != method and status == "pending" and self.chance(0.25):
                card["balance"] = round(total - self.random.choice([0, 0.01]), 2)


def make_db(seed: int = SEED, customers: int = CUSTOMERS) -> dict[str, dict[str, Json]]:
    shop = _Shop(seed)
    for name, (price, options) in PRODUCTS.items():
        shop.add_product(name, price, options)
    for _ in range(customers):
        shop.add_customer()
    return shop.data


if __name__ == "__main__":
    write_data(Path(__file__).parent, make_db())
