/* The rows of the tuning table (tuning.h) that concern rule induction. */
#ifndef LAMARCK_BASE_TUNING_RULES_H
#define LAMARCK_BASE_TUNING_RULES_H

// clang-format off
#define RULES_TUNING_TABLE(X) \
/* Rule induction: the price of a condition (rules/price.h) */ \
X(uint32_t, folds, 4, 2, 100, "into which the rows are dealt") \
X(uint32_t, tested_rows, 3000, 1, 1e9, "folds are tried until they have tested so many rows") \
X(uint32_t, fewest_trials, 2, 1, 1000, "but so many folds at least") \
X(uint32_t, most_trials, 16, 1, 1000, "and so many at most") \
X(uint32_t, tiny_table, 24, 8, 1e6, "with fewer rows none is left out, and the price is their share of this") \
X(double, highest_price, 0.15, 0, 1, "that is tried, as a share of the errors of a list without rules") \
X(double, lowest_price, 0.6, 0.01, 100, "that is tried, in rows") \
X(double, price_step, 1.6, 1.05, 10, "the ratio of one rung's price to the next") \
X(double, overshoot, 1.6, 1, 100, "the ladder ends where lists are so many times as long as the best") \
X(double, least_overshoot, 8, 0, 1000, "and have so many conditions more") \
X(double, brevity, 0.016, 0, 1, "the weight of the size of a list against its errors") \
X(double, price_doubt, 0.8, 0.001, 100, "standard errors by which a rung scores worse that weighs 1/e of the best") \
X(double, luck, 2.5, 1, 100, "standard errors by which predictions must beat chance") \
X(double, lucky_margin, 4, 1, 100, "if none do, a condition costs so many times the most that one gained by luck") \
X(double, word_share, 0.7, 0, 1, "of the price of a condition, that each further word of a set costs") \
X(uint32_t, many_words, 48, 2, 1e9, "of a column that is tested for what they tell together (rules/telling.h)") \
X(double, telling, 5, 0, 1e6, "standard errors by which they must be associated with the class") \
X(double, word_reach, 0.4, 0, 100, "the ladder then goes down to this share of the rows of a word") \
X(size_t, searched_rows_per_word, 4, 0, 1e6, "and the agents search on so many for each") \
X(double, chance_errors, 0.47, 0, 10, "without Learn: errors that a condition removes by chance, for each nat of choice") \
X(double, class_exponent, 0.3, 0, 2, "by which that falls with the number of classes") \
/* Rule induction: the search */ \
X(uint32_t, searched_rows, 8192, 1, 1e9, "of a table over twice as large, that the agents search on") \
X(uint32_t, searched_rows_per_class, 1024, 0, 1e6, "if that gives more") \
X(size_t, searched_rare_rows, 64, 0, 1e6, "or enough to have so many outside the commonest class") \
X(uint32_t, fitting_rounds, 3, 1, 100, "of fitting the best list to rows that the search did not see") \
X(double, little_gain, 0.005, 0, 1, "they end with one that lowers the cost by no more than this share") \
X(uint32_t, learning_rounds, 2, 1, 100, "of improving a list in one Learn") \
X(double, first_price, 0.7, 0, 10, "of a condition while a first list is made, over its true one") \
X(double, least_price, 0.5, 0, 10, "the same in Learn, to which up to 1 is added at random") \
X(size_t, growing_examples, 80, 1, 1e9, "that are enough to choose a condition that is refined later") \
X(int64_t, hopeless_ratio, 3, 1, 1000, "a rule whose conditions cost so many times its gain is not refined") \
X(double, sample_factor, 12, 0, 1e6, "an agent samples so many times the root of the number of examples") \
X(double, sample_share, 0.7, 0, 1, "and this share of them at most") \
X(uint32_t, guesses, 10, 1, 1e6, "conjuncts that the random learner proposes") \
X(uint32_t, longest_guess, 3, 1, 16, "in conditions") \
X(size_t, conjunct_population, 200, 2, 1e6, "the largest, when conjuncts are bred") \
X(uint32_t, fewest_bins, 32, 2, 255, "of a numeric column; it has half the root of the rows if that is more") \
X(uint32_t, bins_per_class, 6, 0, 255, "or so many for each class") \
X(uint32_t, sample_per_bin, 16, 1, 1e4, "rows from which the bins are cut") \
X(uint32_t, threshold_reach, 2, 0, 255, "bins by which a final threshold may move") \
X(int64_t, rounding_divisor, 16, 1, 1e6, "a rounder threshold is worth this part of a condition's price")
// clang-format on

#endif
