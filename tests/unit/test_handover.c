// The mailbox and the ring, between two real threads.
#include "support.h"

#include "live/mailbox.h"
#include "live/ring.h"

#include <pthread.h>
#include <sched.h>

enum { ITEMS = 200000, WORDS = 16 };

typedef struct {
    int word[WORDS];
} Item;

static MAILBOX(Item) box;
static RING(Item, 8) ring;

static Item item_of(int number) {
    Item item;
    for (int i = 0; i < WORDS; i++)
        item.word[i] = number;
    return item;
}

static void *fill_mailbox(__attribute__((unused)) void *unused) {
    for (int i = 1; i <= ITEMS; i++)
        mailbox_put(&box, item_of(i));
    return NULL;
}

static void *fill_ring(__attribute__((unused)) void *unused) {
    for (int i = 1; i <= ITEMS; i++) {
        Item item = item_of(i);
        while (!ring_push(&ring, &item))
            sched_yield();
    }
    return NULL;
}

TEST(a_mailbox_gives_whole_values_and_never_an_older_one) {
    assert_int_equal(mailbox_get(&box)->word[0], 0);
    pthread_t writer;
    pthread_create(&writer, NULL, fill_mailbox, NULL);
    for (int last = 0; last < ITEMS;) {
        const Item *item = mailbox_get(&box);
        Item whole = item_of(item->word[0]);
        assert_memory_equal(item, &whole, sizeof whole);
        assert_true(item->word[0] >= last);
        last = item->word[0];
    }
    pthread_join(writer, NULL);
    assert_int_equal(mailbox_get(&box)->word[0], ITEMS);
}

TEST(a_ring_gives_every_item_once_and_in_order) {
    pthread_t writer;
    pthread_create(&writer, NULL, fill_ring, NULL);
    Item item;
    for (int i = 1; i <= ITEMS; i++) {
        while (!ring_pop(&ring, &item))
            sched_yield();
        Item wanted = item_of(i);
        assert_memory_equal(&item, &wanted, sizeof item);
    }
    pthread_join(writer, NULL);
    assert_false(ring_pop(&ring, &item));
    for (int i = 0; i < 8; i++)
        assert_true(ring_push(&ring, &item));
    assert_false(ring_push(&ring, &item));
}

RUN_TESTS(T(a_mailbox_gives_whole_values_and_never_an_older_one),
          T(a_ring_gives_every_item_once_and_in_order))
