// Prints the age in nanoseconds of each of so many state messages, at the moment that it arrives.
#include "clock.h"
#include "stamp.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <zmq.h>

int main(int count, char **argument) {
    enum { MOST = 100000, PATIENCE_MS = 10000 };
    static int64_t age[MOST];
    static char message[1 << 14];
    long wanted = count == 3 ? strtol(argument[2], NULL, 10) : 0;
    if (wanted < 1 || wanted > MOST)
        errx(2, "usage: bench_subscriber ENDPOINT COUNT");
    void *socket = zmq_socket(zmq_ctx_new(), ZMQ_SUB);
    zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0);
    zmq_setsockopt(socket, ZMQ_RCVTIMEO, &(int){PATIENCE_MS}, sizeof(int));
    zmq_connect(socket, argument[1]);
    for (long i = 0; i < wanted; i++) {
        int size = zmq_recv(socket, message, sizeof message, 0);
        int64_t now = clock_now();
        if (size < 0)
            err(1, "%s", argument[1]);
        uint64_t stamp = 0;
        memcpy(&stamp, stamp_in(message, (size_t)size), sizeof stamp);
        age[i] = now - (int64_t)be64toh(stamp);
    }
    for (long i = 0; i < wanted; i++)
        printf("%ld\n", age[i]);
    return 0;
}
