"""200 tables on loopback at a move a second each, beside bots that never stop thinking."""

import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks.timing import report
from facedown.table.saves import read_save, saves_folder
from tests.web.running import Server

TABLES, MOVES = 200, 30


async def sit(server, http, stack, game, seats, role):
    table = (await http.post("/api/tables", json={"game": game, "seats": seats})).json()["table"]
    links = (await http.get(f"/api/tables/{table}/links")).json()["links"]
    screen = await stack.enter_async_context(
        connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None)
    )
    ticket = next(link["ticket"] for link in links if link["role"] == role)
    await screen.send(json.dumps({"type": "join", "ticket": ticket}))
    return table, screen


async def play(table, screen, number, replies):
    """Returns the table and the moves that were sent."""
    chance, sent = random.Random(number), []
    state, due = json.loads(await screen.recv()), time.perf_counter() + number / TABLES
    while len(sent) < MOVES and not state["verdict"]:
        await asyncio.sleep(due - time.perf_counter())
        sent.append(chance.choice(state["now"]["view"]["moves"])["move"])
        await screen.send(
            json.dumps({"type": "move", "move": sent[-1], "position": state["position"]})
        )
        state = json.loads(await screen.recv())
        replies.append(1000 * (time.perf_counter() - due))  # from when it was due, so no lag hides
        due += 1
    return table, sent


async def load(server, with_bots):
    headers = {"Authorization": f"Bearer {server.key}"}
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=server.address, headers=headers, trust_env=False)
        http, replies = await stack.enter_async_context(client), []
        people = ("plains-walker", ["Ann", "Bo"], "all")
        tables = [await sit(server, http, stack, *people) for _ in range(TABLES)]

        async def bots():
            while with_bots:
                _, screen = await sit(server, http, stack, "grand-tour", ["bot:adult"] * 2, "watch")
                while not json.loads(await screen.recv())["verdict"]:
                    pass

        thinking = asyncio.create_task(bots())
        played = await asyncio.gather(*(play(*table, n, replies) for n, table in enumerate(tables)))
        memory = psutil.Process(server.process.pid).memory_info().rss / 2**20
        assert thinking.done() != with_bots
        thinking.cancel()
    lost = sum(
        read_save(saves_folder() / f"{table}.json")["moves"] != sent for table, sent in played
    )
    figure = (
        f"{len(replies):,} moves; median {statistics.median(replies):.0f} ms, 95th percentile "
        f"{statistics.quantiles(replies, n=20)[-1]:.0f} ms; {memory:.0f} MB; "
        f"{lost} tables lost a move"
    )
    report("With thinking bots" if with_bots else "People only", figure, "100 ms, 300 MB, 0")


if __name__ == "__main__":
    for with_bots in (False, True):
        with tempfile.TemporaryDirectory() as home:
            os.environ["FACEDOWN_HOME"] = home
            running = Server()
            try:
                asyncio.run(load(running, with_bots))
            finally:
                running.stop()
