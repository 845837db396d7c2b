/* The rows of the tuning table (tuning.h) that concern rule induction. */
#ifndef LAMARCK_BASE_TUNING_RULES_H
#define LAMARCK_BASE_TUNING_RULES_H

// clang-format off
#define RULES_TUNING_TABLE(X) \
/* Rule induction; rules/cost.h has the formula of the first six */ \
X(double, chance_errors, 0.47, 0, 10, "errors that a condition removes by chance, for each nat of choice") \
X(double, class_exponent, 0.3, 0, 2, "by which that falls with the number of classes") \
X(double, tiny_table, 20, 0, 1e6, "rows at which it is halved") \
X(double, brevity, 0.22, 0, 10, "the weight of the size of a list against its errors") \
X(double, brevity_exponent, -0.07, -1, 0, "by which that falls with the thousands of rows") \
X(size_t, base_size, 4, 1, 1000, "conditions that a list is taken to have besides its own") \
X(uint32_t, searched_rows, 8192, 1, 1e9, "of a table over twice as large, that the agents search on") \
X(uint32_t, searched_rows_per_class, 1024, 0, 1e6, "if that gives more") \
X(uint32_t, fitting_rounds, 3, 1, 100, "of fitting the best list to rows that the search did not see") \
X(uint32_t, learning_rounds, 2, 1, 100, "of improving a list in one Learn") \
X(double, first_price, 0.7, 0, 10, "of a condition while a first list is made, over its true one") \
X(double, least_price, 0.5, 0, 10, "the same in Learn, to which up to 1 is added at random") \
X(size_t, growing_examples, 200, 1, 1e9, "that are enough to choose a condition that is refined later") \
X(int64_t, hopeless_ratio, 3, 1, 1000, "a rule whose conditions cost so many times its gain is not refined") \
X(double, sample_factor, 12, 0, 1e6, "an agent samples so many times the root of the number of examples") \
X(double, sample_share, 0.7, 0, 1, "and this share of them at most") \
X(uint32_t, guesses, 10, 1, 1e6, "conjuncts that the random learner proposes") \
X(uint32_t, longest_guess, 3, 1, 16, "in conditions") \
X(size_t, conjunct_population, 200, 2, 1e6, "the largest, when conjuncts are bred") \
X(uint32_t, fewest_bins, 32, 2, 255, "of a numeric column; it has half the root of the rows if that is more") \
X(uint32_t, sample_per_bin, 16, 1, 1e4, "rows from which the bins are cut") \
X(uint32_t, threshold_reach, 2, 0, 255, "bins by which a final threshold may move") \
X(int64_t, rounding_divisor, 16, 1, 1e6, "a rounder threshold is worth this part of a condition's price")
// clang-format on

#endif
