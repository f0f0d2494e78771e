/* Times an installed RELIC through the protocol that benchmarks/peer.py describes.
 *
 * RELIC picks its own towers and twists, so it works on its own random points and gives no results to compare. It
 * offers its operations only if it has the same p and r, its pairing is bilinear, and its multiplications agree. */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <string.h>
#include <time.h>

#include <relic.h>

enum { SAMPLES = 8, LINE_BYTES = 1 << 16 };

/* The fork that goes with the BW13-310 paper has its own names and nothing in constant time, and its test for G2
 * refuses members. */
#if FP_PRIME == 310
#define IS_UPSTREAM 0
#define NAMED(usual, in_fork) in_fork
#else
#define IS_UPSTREAM 1
#define NAMED(usual, in_fork) usual
#endif

#define PAIRING NAMED(pc_map, pp_map_sup_oatep_k13)
#define G1_MUL NAMED(g1_mul, ep_mul)
#define G2_MUL NAMED(g2_mul, ep13_mul)
#define GT_POW NAMED(gt_exp, fp13_exp_gt)
#define GT_EQUAL(a, b) (NAMED(gt_cmp(a, b), fp13_cmp(a, b)) == RLC_EQ)

static bn_t scalar[SAMPLES];
static ep_t p[SAMPLES], p_out;
static NAMED(g2_t, ep13_t) q[SAMPLES], q_out;
static NAMED(gt_t, fp13_t) gt[SAMPLES], gt_out, gt_other;
static uint8_t message[SAMPLES][32];
static volatile int verdict;

#define OPERATIONS(X)                                                                                               \
    X(pairing, PAIRING(gt_out, p[i], q[i]))                                                                         \
    X(pairing_product_8, NAMED(pc_map_sim(gt_out, p, q, SAMPLES), pp_map_sim_sup_oatep_k13(gt_out, p, q, SAMPLES))) \
    X(g1_mul_vartime, G1_MUL(p_out, p[i], scalar[i]))                                                               \
    X(g2_mul_vartime, G2_MUL(q_out, q[i], scalar[i]))                                                               \
    X(gt_pow_vartime, GT_POW(gt_out, gt[i], scalar[i]))                                                             \
    X(g1_hash, ep_map(p_out, message[i], sizeof message[i]))                                                        \
    X(g2_hash, NAMED(g2_map(q_out, message[i], sizeof message[i]), ep13_map(q_out, message[i], sizeof message[i]))) \
    X(g1_in_subgroup, verdict = NAMED(g1_is_valid, g1_is_valid_bw13)(p[i]))                                         \
    X(gt_in_subgroup, verdict = NAMED(gt_is_valid, gt_is_valid_bw13)(gt[i]))                                        \
    UPSTREAM_OPERATIONS(X)

#if IS_UPSTREAM
#define UPSTREAM_OPERATIONS(X)                     \
    X(g2_in_subgroup, verdict = g2_is_valid(q[i])) \
    X(g1_mul, g1_mul_sec(p_out, p[i], scalar[i]))  \
    X(g2_mul, g2_mul_sec(q_out, q[i], scalar[i]))  \
    X(gt_pow, gt_exp_sec(gt_out, gt[i], scalar[i]))
#else
#define UPSTREAM_OPERATIONS(X)
#endif

static long long thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static int equals_hex(bn_t value, const char *text)
{
    bn_t other;
    bn_new(other);
    bn_read_str(other, text, strlen(text), 16);
    return bn_cmp(value, other) == RLC_EQ;
}

static int is_same_curve(const char *p_text, const char *r_text)
{
    bn_t prime, order;
    bn_new(prime);
    bn_new(order);
    bn_read_raw(prime, fp_prime_get(), RLC_FP_DIGS);
    ep_curve_get_ord(order);
    return equals_hex(prime, p_text) && equals_hex(order, r_text);
}

/* e(sP, Q) = e(P, sQ) = e(P, Q)^s, which differs from e(P, Q), by each kind of multiplication. */
static int is_consistent(void)
{
    GT_POW(gt_out, gt[0], scalar[0]);
    G1_MUL(p_out, p[0], scalar[0]);
    G2_MUL(q_out, q[0], scalar[0]);
    int holds = !GT_EQUAL(gt_out, gt[0]);
    for (int kind = 0; kind <= IS_UPSTREAM; kind++) {
#if IS_UPSTREAM
        if (kind) {
            gt_exp_sec(gt_out, gt[0], scalar[0]);
            g1_mul_sec(p_out, p[0], scalar[0]);
            g2_mul_sec(q_out, q[0], scalar[0]);
        }
#endif
        PAIRING(gt_other, p_out, q[0]);
        holds &= GT_EQUAL(gt_out, gt_other);
        PAIRING(gt_other, p[0], q_out);
        holds &= GT_EQUAL(gt_out, gt_other);
    }
    return holds;
}

static void serve(const char *name, long count)
{
    long long start = thread_nanoseconds();
#define RUN(operation, call)                        \
    if (strcmp(name, #operation) == 0) {            \
        for (long turn = 0; turn < count; turn++) { \
            int i = turn % SAMPLES;                 \
            call;                                   \
        }                                           \
    }
    OPERATIONS(RUN)
    printf("%lld ", thread_nanoseconds() - start);
    if (strstr(name, "in_subgroup"))
        printf("%016x", verdict != 0);
    puts("");
}

int main(void)
{
    static char first[LINE_BYTES], second[LINE_BYTES];
    long count;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (core_init() != RLC_OK || ep_param_set_any_pairf() != RLC_OK || scanf("%65535s %65535s", first, second) != 2)
        return 1;
    if (!is_same_curve(first, second)) {
        fputs("this build of RELIC is for another curve\n", stderr);
        return 1;
    }
    for (int i = 0; i < SAMPLES; i++) {
        if (scanf("%65535s %*s %*s", first) != 1)
            return 1;
        bn_new(scalar[i]);
        bn_read_str(scalar[i], first, strlen(first), 16);
        memset(message[i], i, sizeof message[i]);
        ep_rand(p[i]);
        NAMED(g2_rand(q[i]), ep13_rand(q[i]));
        PAIRING(gt[i], p[i], q[i]);
    }
    if (!is_consistent()) {
        fputs("this build of RELIC fails a test of bilinearity\n", stderr);
        return 1;
    }
#define NAME(operation, call) #operation " "
    puts(OPERATIONS(NAME));
    while (scanf("%65535s %ld", first, &count) == 2)
        serve(first, count);
    return 0;
}
