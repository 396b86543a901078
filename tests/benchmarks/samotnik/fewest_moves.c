/* The inner loop of fewest_moves.py, which explains the search, compiles this file and drives it.
 *
 * A set of fields is an integer as in engine/samotnik/bitboard.py: a byte for each row. The two sides of the
 * search share one hash table, so the look-up that drops a repeated position also finds where they meet.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SIDE = 7, ROW = 8, PAGODAS = 128, IMAGES = 8, SHAPES = 4, QUEUE = 16 };
enum { FORWARD, BACKWARD };

typedef uint64_t Fields;
typedef struct { int16_t of[PAGODAS]; } Worth; /* by each pagoda; a position is lost if any is negative */
typedef struct { Fields *positions; size_t count, room; } List;

/* Python fills this in. It must match the class of the same name there. */
typedef struct {
    Fields fields, start;
    Fields target;          /* empty: one pawn anywhere */
    Fields last_movers;     /* the fields from which a pawn can reach a goal's */
    Fields anchors[SHAPES]; /* the top left fields of Merson's regions */
    int64_t most_moves;
} Task;

static Task task;
static Fields images[SIDE][1 << SIDE][IMAGES]; /* of each row's pawns, under each symmetry */
static Worth weights[2][64], empty_worth[2];
static List frontiers[2], following;
static int depths[2];

static Fields *table; /* an entry is a position, with its side in the top bit */
static int table_bits;
static size_t stored;

/* The step under way. */
static int side;
static bool is_last_step;
static Fields meeting;
static Fields queue[QUEUE]; /* positions wait here while the processor fetches their slots */
static size_t queued;

static int count(Fields fields) { return __builtin_popcountll(fields); }
static int first(Fields fields) { return __builtin_ctzll(fields); }
static Fields shifted(Fields fields, int by) { return by > 0 ? fields << by : fields >> -by; }

static void *checked(void *memory) {
    if (memory == NULL || memory == MAP_FAILED) {
        fputs("fewest_moves: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

static void append(List *list, Fields position) {
    if (list->count == list->room) {
        list->room = 2 * list->room + 1024;
        list->positions = checked(realloc(list->positions, list->room * sizeof(Fields)));
    }
    list->positions[list->count++] = position;
}

/* The table. */

static size_t home_slot(Fields position) {
    Fields mixed = position * 0x9E3779B97F4A7C15;
    mixed ^= mixed >> 32;
    return (mixed * 0x9E3779B97F4A7C15) >> (64 - table_bits);
}

static Fields position_in(Fields entry) { return entry << 1 >> 1; }

static Fields *slot_for(Fields position) {
    size_t slot = home_slot(position);
    while (table[slot] && position_in(table[slot]) != position)
        slot = (slot + 1) & (((size_t)1 << table_bits) - 1);
    return &table[slot];
}

static void make_table(int bits) {
    size_t bytes = sizeof(Fields) << bits;
    table = checked(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    table_bits = bits;
#ifdef MADV_HUGEPAGE
    madvise(table, bytes, MADV_HUGEPAGE);
#endif
}

static void double_table(void) {
    Fields *old = table;
    size_t old_slots = (size_t)1 << table_bits;
    make_table(table_bits + 1);
    for (size_t slot = 0; slot < old_slots; slot++)
        if (old[slot]) *slot_for(position_in(old[slot])) = old[slot];
    munmap(old, old_slots * sizeof(Fields));
}

static void visit(Fields position) {
    Fields *slot = slot_for(position);
    Fields entry = position | (Fields)side << 63;
    if (*slot) {
        if (*slot != entry) meeting = position;
        return;
    }
    if (is_last_step) return;
    *slot = entry;
    append(&following, position);
    stored++;
    if (stored > (size_t)3 << (table_bits - 2)) double_table(); /* three quarters full */
}

static void visit_soon(Fields position) {
    Fields *place = &queue[queued++ % QUEUE];
    if (*place) visit(*place);
    *place = position;
    __builtin_prefetch(&table[home_slot(position)]);
}

static void empty_queue(void) {
    for (int place = 0; place < QUEUE; place++) {
        if (queue[place]) visit(queue[place]);
        queue[place] = 0;
    }
}

/* What is known of a position. */

static Fields lowest_image(Fields position) {
    Fields whole[IMAGES] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int image = 0; image < IMAGES; image++)
            whole[image] |= images[y][(position >> (ROW * y)) & 0x7F][image];
    Fields lowest = position;
    for (int image = 0; image < IMAGES; image++)
        if (whole[image] < lowest) lowest = whole[image];
    return lowest;
}

static const Fields shapes[SHAPES] = {0x001, 0x003, 0x101, 0x303}; /* single, across, down, block */

/* The anchors at which the shape lies wholly within the fields. */
static inline Fields fitting(int shape, Fields fields) {
    if (shapes[shape] & 0x002) fields &= fields >> 1;
    if (shapes[shape] & 0x100) fields &= fields >> ROW;
    return fields;
}

/* Merson's bound: each region that is full earlier and not later takes a move that starts in it. */
static inline int regions_to_open(Fields earlier, Fields later, Fields *claimed) {
    *claimed = task.anchors[0] & earlier & ~later;
    int regions = count(*claimed);
#pragma GCC unroll 3
    for (int shape = 1; shape < SHAPES; shape++) {
        Fields to_open = task.anchors[shape] & ~fitting(shape, later);
        Fields anchors;
        while ((anchors = to_open & fitting(shape, earlier & ~*claimed))) {
            *claimed |= shapes[shape] << first(anchors);
            regions++;
        }
    }
    return regions;
}

/* A lower bound on the moves between the position and the other side's end. */
static int moves_to_come(Fields position) {
    Fields claimed;
    if (side == BACKWARD) return regions_to_open(task.start, position, &claimed);
    if (count(position) == 1 || position == task.target) return 0;
    int moves = regions_to_open(position, task.target, &claimed);
    if (!(claimed & task.last_movers)) moves++; /* none of those moves can be the last */
    return moves;
}

/* Moves. */

/* Follows each jump of the movers, and each chain that it begins. Backwards, a jump leaves a pawn behind. */
static void jump_on(Fields position, Fields movers, const Worth *worth) {
    static const int steps[4] = {1, -1, ROW, -ROW};
    Fields other_end = side == FORWARD ? task.target : task.start;
    if (count(position) == count(other_end)) return; /* no jumps are left */
    Fields holes = task.fields & ~position;
    Fields jumpable = side == FORWARD ? position : holes;
    int16_t sign = side == FORWARD ? -1 : 1;
    const Worth *weight = weights[side];
#pragma GCC unroll 4
    for (int way = 0; way < 4; way++) {
        int step = steps[way];
        Fields able = movers & shifted(jumpable, -step) & shifted(holes, -2 * step);
        for (; able; able &= able - 1) {
            int source = first(able), over = source + step, landing = over + step;
            Worth after;
            int16_t signs = 0;
            for (int i = 0; i < PAGODAS; i++) {
                int16_t moved = weight[landing].of[i] - weight[source].of[i];
                after.of[i] = worth->of[i] + moved + sign * weight[over].of[i];
                signs |= after.of[i];
            }
            if (signs < 0) continue;
            Fields next = position ^ (1ULL << source) ^ (1ULL << over) ^ (1ULL << landing);
            if (depths[side] + moves_to_come(next) <= task.most_moves) visit_soon(lowest_image(next));
            jump_on(next, 1ULL << landing, &after);
        }
    }
}

static void make_every_move(Fields position) {
    Worth worth = empty_worth[side];
    for (Fields pawns = position; pawns; pawns &= pawns - 1)
        for (int i = 0; i < PAGODAS; i++) worth.of[i] += weights[side][first(pawns)].of[i];
    jump_on(position, position, &worth);
}

static void finish_level(void) {
    empty_queue();
    free(frontiers[side].positions);
    frontiers[side] = following;
    following = (List){0};
}

/* What Python calls. */

/* `field_images` has 64 entries for each symmetry: the image of each field. */
void begin(const Task *new_task, const Fields *field_images, const Fields *goals, int goal_count) {
    task = *new_task;
    for (int y = 0; y < SIDE; y++)
        for (int row = 1; row < 1 << SIDE; row++)
            for (int image = 0; image < IMAGES; image++) {
                Fields of_first_pawn = field_images[64 * image + ROW * y + first(row)];
                images[y][row][image] = of_first_pawn | images[y][row & (row - 1)][image];
            }
    memset(weights, 0, sizeof weights);
    memset(empty_worth, 0, sizeof empty_worth);
    if (table) munmap(table, sizeof(Fields) << table_bits);
    make_table(10);
    stored = meeting = depths[FORWARD] = depths[BACKWARD] = 0;
    is_last_step = false;
    side = FORWARD;
    visit(task.start);
    finish_level();
    side = BACKWARD;
    for (int goal = 0; goal < goal_count; goal++) visit(lowest_image(goals[goal]));
    finish_level();
}

void set_pagoda(int of_side, int number, const int16_t *field_weights, int worth_when_empty) {
    empty_worth[of_side].of[number] = worth_when_empty;
    for (int field = 0; field < 64; field++) weights[of_side][field].of[number] = field_weights[field];
}

/* Takes one side a move further. Returns a position that both sides have reached, or 0. */
Fields advance(int moving_side) {
    side = moving_side;
    depths[side]++;
    is_last_step = depths[FORWARD] + depths[BACKWARD] == task.most_moves;
    List *frontier = &frontiers[side];
    for (size_t i = 0; i < frontier->count && !meeting; i++) make_every_move(frontier->positions[i]);
    finish_level();
    return meeting;
}

size_t frontier_size(int of_side) { return frontiers[of_side].count; }
Fields frontier_position(int of_side, size_t index) { return frontiers[of_side].positions[index]; }
