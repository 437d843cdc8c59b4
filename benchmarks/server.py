"""200 tables on loopback at a move a second each, beside experts that never stop thinking."""

import argparse
import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks.timing import report
from facedown.table.save_files import read_save, saves_folder
from tests.web.running import Server

EXPERTS_GAMES = ("grand-tour", "plains-walker", "high-country", "cambio")
SETTLING = 5  # seconds in which the experts' tables open and their process starts


class Screen:
    """Does what the page's link does: says each second what it has seen, and is answered."""

    def __init__(self, table, socket):
        self.table, self._socket = table, socket
        self._states, self._seen = asyncio.Queue(), ""

    async def send(self, **message):
        await self._socket.send(json.dumps(message))

    async def next_state(self):
        state = await asyncio.wait_for(self._states.get(), 120)
        assert state["type"] == "state", state
        self._seen = state["mark"]
        return state

    async def listen(self):
        async for text in self._socket:
            if (message := json.loads(text))["type"] != "company":
                self._states.put_nowait(message)

    async def beat(self):
        await asyncio.sleep(random.random())
        while True:
            await self.send(type="here", seen=self._seen, hidden=False)
            await asyncio.sleep(1)


@asynccontextmanager
async def sit(server, http, game, seats, role):
    table = (await http.post("/api/start", json={"form": {"game": game, "seats": seats}})).json()[
        "table"
    ]
    links = (await http.post("/api/links", json={"table": table})).json()["links"]
    async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as socket:
        screen = Screen(table, socket)
        await screen.send(type="join", ticket=next(k["ticket"] for k in links if k["role"] == role))
        tasks = [asyncio.create_task(each()) for each in (screen.listen, screen.beat)]
        try:
            yield screen
        finally:
            for task in tasks:
                task.cancel()


async def play(screen, delay, moves, replies):
    """Returns the moves that were sent."""
    chance, sent = random.Random(delay), []
    state, due = await screen.next_state(), time.perf_counter() + delay
    while len(sent) < moves and not state["verdict"]:
        await asyncio.sleep(due - time.perf_counter())
        sent.append(chance.choice(state["now"]["view"]["moves"])["move"])
        await screen.send(type="move", move=sent[-1], position=state["position"])
        state = await screen.next_state()
        replies.append(1000 * (time.perf_counter() - due))  # from when it was due, so no lag hides
        due += 1
    return sent


async def watch_experts(server, http, game, thoughts):
    while True:
        async with sit(server, http, game, ["bot:expert"] * 2, "watch") as screen:
            await screen.next_state()
            while not (await screen.next_state())["verdict"]:
                thoughts.append(game)


async def load(server, tables, moves, experts_games):
    headers, process = {"Authorization": f"Bearer {server.key}"}, psutil.Process(server.process.pid)
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(
            base_url=server.address, headers=headers, trust_env=False, timeout=120
        )
        http, replies, thoughts = await stack.enter_async_context(client), [], []
        people = ("plains-walker", ["Ann", "Bo"], "all")
        screens = [
            await stack.enter_async_context(sit(server, http, *people)) for _ in range(tables)
        ]
        experts = [
            asyncio.create_task(watch_experts(server, http, game, thoughts))
            for game in experts_games
        ]
        await asyncio.sleep(SETTLING if experts else 0)
        thoughts.clear()
        before = sum(process.cpu_times()[:2])
        played = await asyncio.gather(
            *(play(screen, n / tables, moves, replies) for n, screen in enumerate(screens))
        )
        busy = sum(process.cpu_times()[:2]) - before
        memory = sum(each.memory_info().rss for each in (process, *process.children())) / 2**20
        for task in experts:
            assert task.cancel(), task.exception()
    lost = sum(
        read_save(saves_folder() / f"{screen.table}.json")["moves"] != sent
        for screen, sent in zip(screens, played, strict=True)
    )
    figure = (
        f"{len(replies):,} moves, and {len(thoughts):,} by bots; "
        f"median {statistics.median(replies):.0f} ms, "
        f"95th percentile {statistics.quantiles(replies, n=20)[-1]:.0f} ms; "
        f"{1000 * busy / (len(replies) + len(thoughts)):.1f} ms of the server's CPU a move; "
        f"{memory:.0f} MB in all processes; {lost} tables lost a move"
    )
    title = f"Beside {len(experts)} tables of experts" if experts else "People only"
    report(title, figure, "100 ms, 300 MB, 0")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--moves", type=int, default=30, help="at each table")
    given = parser.parse_args()
    for games in ((), EXPERTS_GAMES):
        with tempfile.TemporaryDirectory() as home:
            os.environ["FACEDOWN_HOME"] = home
            running = Server()
            try:
                asyncio.run(load(running, given.tables, given.moves, games))
            finally:
                running.stop()
