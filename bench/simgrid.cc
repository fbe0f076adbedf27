/* The system of examples/nets/fork-join.tcpn in SimGrid. It prints the mean response time. Each
 * server is an actor that waits on a semaphore and sleeps, which spares SimGrid its models of
 * processors and networks.
 *
 * Usage: simgrid SERVERS JOBS */
#include <simgrid/s4u.hpp>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace s4u = simgrid::s4u;

static const double ARRIVAL_RATE = 0.7;

struct Job {
    double born;
    size_t parts_left;
};

int main(int argc, char **argv)
{
    s4u::Engine engine(&argc, argv);
    if (argc != 3) {
        std::fputs("usage: simgrid SERVERS JOBS\n", stderr);
        return 2;
    }
    std::vector<s4u::SemaphorePtr> queues(std::stoul(argv[1]));
    std::vector<Job> jobs(std::stoul(argv[2]));
    std::mt19937_64 random(1);
    std::exponential_distribution<double> gap(ARRIVAL_RATE), service(1);
    double sum = 0;

    s4u::NetZone *zone = s4u::create_full_zone("world");
    s4u::Host *host = zone->create_host("host", 1.0)->seal();
    zone->seal();
    for (s4u::SemaphorePtr &queue : queues) {
        queue = s4u::Semaphore::create(0);
        s4u::Actor::create("server", host, [&, queue] {
            for (Job &job : jobs) {
                queue->acquire();
                s4u::this_actor::sleep_for(service(random));
                if (--job.parts_left == 0)
                    sum += s4u::Engine::get_clock() - job.born;
            }
        });
    }
    s4u::Actor::create("source", host, [&] {
        for (Job &job : jobs) {
            s4u::this_actor::sleep_for(gap(random));
            job = {s4u::Engine::get_clock(), queues.size()};
            for (s4u::SemaphorePtr &queue : queues)
                queue->release();
        }
    });
    engine.run();
    std::printf("%.4f\n", sum / jobs.size());
}
