"""The system of examples/nets/fork-join.tcpn in SimPy. It prints the mean response time.

Usage: fork_join.py SERVERS JOBS
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import simpy

ARRIVAL_RATE = 0.7


@dataclass
class Job:
    born: float
    parts_left: int


def mean_response(servers: int, jobs: int) -> float:
    world = simpy.Environment()
    queues = [simpy.Store(world) for _ in range(servers)]
    responses: list[float] = []

    def arrive() -> Iterator[simpy.Event]:
        for _ in range(jobs):
            yield world.timeout(random.expovariate(ARRIVAL_RATE))
            job = Job(world.now, servers)
            for queue in queues:
                queue.put(job)

    def serve(queue: simpy.Store) -> Iterator[simpy.Event]:
        while True:
            request = queue.get()
            yield request
            yield world.timeout(random.expovariate(1))
            job = request.value
            job.parts_left -= 1
            if job.parts_left == 0:
                responses.append(world.now - job.born)

    world.process(arrive())
    for queue in queues:
        world.process(serve(queue))
    world.run()
    return sum(responses) / len(responses)


if __name__ == "__main__":
    random.seed(1)
    print(f"{mean_response(int(sys.argv[1]), int(sys.argv[2])):.4f}")
