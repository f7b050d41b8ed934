"""A domain written for τ²-bench, and as awkward to wrap as it can be.

It reads the clock in several ways, draws random ids, prints, and keeps state on a toolkit, a class and a module.
Its data has numbers as keys, a list whose order matters, a type that contains itself and loose values. Both sides have
a `check_in`.
"""

import json
import os
import random
import threading
import time
import uuid
from datetime import UTC, date, datetime
from pathlib import Path

from pydantic import BaseModel, Field
from tau2.data_model.tasks import Task
from tau2.environment.db import DB
from tau2.environment.environment import Environment
from tau2.environment.toolkit import ToolKitBase, ToolType, is_tool

OPENED = date.today()
POLICY = """# Kennel

- [must] Verify the client before you book a stay.
- [must] Let a dog go to the front of the queue only once.
"""
TICKETS = []
CALENDAR = {"days_ahead": 0}
print("The kennel is open.")


class Client(BaseModel):
    client_id: str
    name: str
    pin: str


class Dog(BaseModel):
    name: str
    client_id: str
    mother: "Dog | None" = None


class Stay(BaseModel):
    stay_id: str
    dog: int
    first_day: date
    booked_at: datetime = Field(default_factory=datetime.now)
    door_code: int = 0
    arrived: bool = False


class Waiting(BaseModel):
    id: str
    dog: int


class Bookings(BaseModel):
    stays: list[Stay] = []
    queue: list[Waiting] = []


class KennelDB(DB):
    clients: dict[str, Client]
    dogs: dict[int, Dog]
    bookings: Bookings
    food: dict[str, int]
    closed_days: list[date] = Field(default_factory=list)
    takings: float = 0.0


class PhoneDB(DB):
    messages: list[str] = Field(default_factory=list)
    at_the_door: bool = False


class Desk(ToolKitBase):
    last_ticket = 0

    def __init__(self, db):
        super().__init__(db)
        self.verified = set()
        self.calendar = CALENDAR
        self.by_name = {client.name: client for client in db.clients.values()}
        self.lock = threading.Lock() if os.environ.get("KENNEL_LOCK") else None

    @is_tool(ToolType.READ)
    def get_client(self, client_id: str):
        """Look a client up."""
        print("Looking up", client_id)
        if client_id not in self.db.clients:
            raise ValueError(f"No client {client_id}")
        return self.db.clients[client_id]

    @is_tool(ToolType.READ)
    def tell_the_time(self):
        """Tell the time."""
        now = [datetime.now(), datetime.now(tz=UTC), datetime.utcnow(), datetime.fromtimestamp(time.time())]
        return [OPENED.isoformat(), date.today().isoformat(), time.strftime("%F %R"), *(f"{t:%F %R}" for t in now)]

    @is_tool(ToolType.WRITE)
    def verify(self, client_id: str, pin: str):
        """Verify a client."""
        if self.get_client(client_id).pin != pin:
            return "Error: That is not the PIN."
        self.verified.add(client_id)
        return "Verified."

    @is_tool(ToolType.WRITE)
    def change_pin(self, name: str, pin: str):
        """Change the PIN of the client with this name."""
        self.by_name[name].pin = pin
        return "Changed."

    @is_tool(ToolType.WRITE)
    def register_client(self, client_id: str, name: str, dog: Dog | None = None):
        """Add a client under the id that they choose."""
        self.db.clients[client_id] = Client(client_id=client_id, name=name, pin="0000")
        return "Registered."

    @is_tool(ToolType.WRITE)
    def book_stay(self, dog: int, first_day: str):
        """Book a stay. The fee is due even if the day has passed."""
        if self.db.dogs[dog].client_id not in self.verified:
            raise ValueError("The client is not verified")
        self.db.takings += 5
        if date.fromisoformat(first_day) < date.today():
            raise ValueError("That day has passed")
        stay = Stay(stay_id=uuid.uuid4().hex[:8], dog=dog, first_day=first_day, door_code=random.randrange(10**6))
        self.db.bookings.stays.append(stay)
        return stay

    @is_tool(ToolType.WRITE)
    def move_to_front(self, id: str):
        """Move an entry to the front of the queue."""
        self.db.bookings.queue.sort(key=lambda waiting: waiting.id != id)
        return "Moved."

    @is_tool(ToolType.WRITE)
    def check_in(self, dog: int):
        """Note that a dog has arrived."""
        for stay in self.db.bookings.stays:
            stay.arrived = stay.arrived or stay.dog == dog
        return "Checked in."

    @is_tool(ToolType.WRITE)
    def take_ticket(self):
        """Give out the next ticket."""
        Desk.last_ticket += 1
        TICKETS.append(Desk.last_ticket)
        return {"tickets": TICKETS, "days_ahead": CALENDAR["days_ahead"]}

    @is_tool(ToolType.GENERIC)
    def transfer_to_human_agents(self, summary: str):
        """Hand over to a person."""
        return "Transfer successful"

    def skip_days(self, days: int):
        self.calendar["days_ahead"] += days

    def set_food(self, **sacks):
        self.db.food.update(sacks)

    def assert_first(self, id: str):
        return self.db.bookings.queue[0].id == id

    def process_id(self):
        return os.getpid()

    def die(self):
        os.write(2, b"Out of biscuits\n")
        os._exit(3)

    def hang(self):
        time.sleep(600)


class Phone(ToolKitBase):
    @is_tool(ToolType.WRITE)
    def check_in(self):
        """Tell the kennel that you are at the door."""
        self.db.at_the_door = True
        return "Sent."


class Kennel(Environment):
    def sync_tools(self):
        if isinstance(self.user_tools.db, PhoneDB):
            self.user_tools.db.messages = [f"Stay on {stay.first_day}" for stay in self.tools.db.bookings.stays]


def get_environment(solo_mode=False, takings=0):
    db = KennelDB(
        clients={
            "C1": Client(client_id="C1", name="Ida Marsh", pin="1234"),
            "C2": Client(client_id="C2", name="Omar Reyes", pin="9876"),
        },
        dogs={7: Dog(name="Biscuit", client_id="C1"), 12: Dog(name="Juno", client_id="C2")},
        bookings=Bookings(queue=[Waiting(id="W1", dog=12), Waiting(id="W2", dog=7)]),
        food={"kibble": 4},
        takings=takings,
    )
    return Kennel("kennel", POLICY, Desk(db), Phone(PhoneDB()))


def get_tasks(task_split_name=None):
    tasks = []
    for value in json.loads(Path(__file__).with_name("tasks.json").read_text("utf-8")):
        try:
            tasks.append(Task.model_validate(value))
        except ValueError:
            print("Skipping a task.")
    return tasks
