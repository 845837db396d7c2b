/* Every constant that was chosen by measurement, with its default, its range and its meaning.

   Code reads them as `tuning.name`. Only benchmarks and tests change them, and only while no job
   runs. Limits, formats and the sizes of buffers are no tuning, and stand where they are used.

   Work is counted in operations of the evaluator on 512 lanes, which take a nanosecond or two each.
   Every schedule counts work and not time, so that a seed gives the same answer on any machine. */
#ifndef LAMARCK_BASE_TUNING_H
#define LAMARCK_BASE_TUNING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// clang-format off
#define TUNING_TABLE(X) \
/* The network and the evaluator */ \
X(uint32_t, unrolled_sweeps, 8, 0, 64, "a loop that is sure to settle in so many sweeps is written out") \
X(size_t, staircase_items, 64, 0, 1000, "a sum of so many items is also built without negation") \
X(size_t, staircase_steps, 400, 0, 1e6, "if that takes no more steps for each") \
X(uint32_t, instruction_set, 0, 0, 2, "how many of the best instruction sets to pass over") \
X(uint32_t, exhausted_genes, 20, 9, 30, "the most genes for which all chromosomes are tried") \
X(uint64_t, exhaustion_work, 2e6, 0, 1e12, "the most work that trying all chromosomes may take") \
X(uint64_t, pass_overhead, 200, 0, 1e6, "the work of a pass besides its operations") \
X(uint32_t, run_growth, 4, 1, 64, "each run of flips that is tried is longer by one part in so many") \
X(uint64_t, sparse_cases, 32, 1, 1e9, "so many cases are written out if each has one in so many observables at most") \
X(uint64_t, sparse_copies, 64, 0, 1e6, "and they reach so many nodes for each node and observation") \
/* Witnesses */ \
X(uint32_t, tried_unobservables, 7, 0, 20, "if no more are live in a case, all their values are tried") \
X(uint32_t, settling_rounds, 16, 1, 1e6, "else the most values that are changed, one at a time") \
X(uint64_t, flat_nodes, 3e7, 0, 1e9, "of all cases, that are written out if more are live from the start") \
X(uint64_t, flat_tolerant_nodes, 1e5, 0, 1e9, "and if there are only excuses") \
X(uint32_t, private_nodes, 256, 0, 1e4, "of a constraint, for its own unobservables to be tried on it") \
X(uint32_t, private_choices, 4, 0, 1e4, "the most of those that are") \
X(uint32_t, pruning_rounds, 8, 0, 1e4, "of leaving out the constraints that they can satisfy") \
X(uint32_t, case_growth, 4, 1, 1e6, "the solver is given one more failing case at once for so many") \
X(uint64_t, witness_work, 1e8, 0, 1e15, "of the solver, in seeking one for a report or a founder") \
X(uint64_t, minimality_work, 5e8, 0, 1e15, "in proving that no subset has one, unless told to go on") \
/* What other work costs */ \
X(uint64_t, derivation_call_work, 1e4, 0, 1e9, "calling Prolog for support sets") \
X(uint64_t, derivation_atom_work, 500, 1, 1e6, "each atom that a derivation visits") \
X(uint64_t, derivation_model_work, 8, 0, 1e3, "each atom of the model that is handed to Prolog") \
X(uint64_t, solver_call_work, 1000, 1, 1e6, "calling the SAT solver") \
X(uint64_t, solver_literal_work, 60, 0, 1e4, "each literal that it is given") \
X(uint64_t, solver_variable_work, 20, 0, 1e4, "each variable of a model, or assumption of a core") \
X(uint64_t, solver_conflict_work, 100, 0, 1e6, "a conflict, times the root of the number of variables") \
X(uint64_t, solver_poll_work, 1500, 1, 1e6, "the decisions between two of its polls") \
X(uint64_t, solver_copy_work, 20, 0, 1e4, "copying a node of the network for a case") \
/* The agents of revise/2 */ \
X(uint32_t, joint_agents, 2, 1, 64, "the agents that know everything") \
X(uint32_t, population, 2, 2, 1000, "of each agent") \
X(double, crossover_share, 0.5, 0, 1, "of a population, that offspring replace") \
X(double, learning_share, 0.5, 0, 1, "of a population, that learns in a generation") \
X(int64_t, trailing_divisor, 6, 1, 1e6, "the part of the work for a Learn operator that did not make the last gain") \
X(size_t, needless_divisor, 50, 1, 1e9, "a view is made again if more than one gene in so many is needless") \
X(uint32_t, part_genes, 64, 0, 1e9, "if no independent part has more, each is solved by a diagram") \
X(uint64_t, part_steps, 64, 0, 1e9, "that those may take, for each node") \
X(double, violation_cost, 1.05, 0.01, 100, "what a violation weighs in the fitness, in average genes") \
X(uint32_t, threaded_operations, 1500, 0, 1e9, "in a smaller pass, a generation ends before a thread starts") \
X(uint64_t, fruitless_work, 5.5e9, 0, 1e15, "with no revision by then, about 20 s, revise/2 gives up") \
/* Restarting and stopping. Sizes are in genes of the best revision. */ \
X(int64_t, epoch_idleness, 2, 1, 1000, "idle generations that end an epoch, times Luby's sequence") \
X(int64_t, large_size, 14, 1, 1e6, "beyond it, an epoch's idleness grows with the square of the size") \
X(size_t, size_per_confirmation, 4, 1, 1e6, "one more epoch must confirm the best for so many genes") \
X(uint32_t, most_doubts, 3, 0, 100, "and one more for each epoch that did not, up to so many") \
X(int64_t, idleness, 6, 0, 1e6, "idle generations after which the search stops all the same") \
X(int64_t, idleness_per_gene, 8, 0, 1e6, "and so many more for each gene") \
X(int64_t, least_idle_work, 3e5, 1, 1e12, "before it stops, for each pair of genes") \
X(int64_t, ample_idle_work, 3e7, 0, 1e12, "the most that is asked by that, and all for a hard problem") \
X(int64_t, most_idle_work, 4e8, 0, 1e15, "after which it stops, with half the work before its last gain") \
X(uint32_t, witnessed_patience, 2, 1, 100, "the factor on that, and on the confirmations, with unobservables") \
/* The solver's turns */ \
X(uint64_t, core_work, 3e6, 1, 1e12, "that a step of the proof may take") \
X(uint64_t, core_work_per_node, 500, 0, 1e6, "and so much more, which also covers encoding the node") \
X(uint64_t, first_core_factor, 3, 1, 100, "the first step may take so many times as much") \
X(uint64_t, proof_steps, 200, 0, 1e6, "the whole proof may take the work of so many hard steps") \
X(uint64_t, numeric_head_start, 8, 0, 1e6, "and it has that of so many before the agents, if there are quantities") \
X(uint64_t, numeric_patience, 2e9, 0, 1e15, "its work before an answer is good enough, if some have no reading") \
X(uint64_t, solver_share, 4, 0, 1000, "the solver's work over the agents', while it gets on") \
X(uint64_t, stalled_solver_share, 16, 1, 1000, "the same once they have stalled, if a proof is wanted") \
X(double, doubtful_gap, 0.25, 0, 1, "with many unobservables and a bound this far off, it has one more turn") \
X(uint64_t, slow_search_work, 1e8, 1, 1e15, "of the agents, after which the small revisions are tried if they stall") \
X(double, far_bound, 0.5, 0, 2, "with a bound below this part of their cost") \
X(size_t, astray_size, 64, 0, 1e9, "and a revision of no more genes") \
X(double, small_share, 0.5, 0, 1e6, "the work of that, over theirs") \
X(uint32_t, likely_cases, 8, 1, 1e6, "that a proof will have to encode") \
X(uint64_t, repair_cores, 4, 0, 1000, "steps' work that a turn at a first revision gets at least") \
X(uint64_t, repair_divisor, 2, 1, 100, "the part of that turn for repairing the fittest chromosome") \
X(uint64_t, any_revision_divisor, 8, 1, 100, "the part of it for seeking any revision") \
/* The prover */ \
X(uint32_t, core_window, 16, 1, 1e6, "the fewest soft literals among which a core is sought first") \
X(uint32_t, core_window_growth, 4, 2, 64, "the factor by which that window grows") \
X(size_t, core_trim_rounds, 3, 0, 100, "of solving again with a core's literals reversed") \
X(size_t, core_shrink_size, 64, 0, 1e6, "the largest core from which each literal is left out in turn") \
X(int64_t, alike_cost_ratio, 10, 1, 1e6, "costs within it are proved together, and not heaviest first") \
X(size_t, evident_core_visits, 8, 0, 1000, "for each node, in looking for cores that need no solver") \
X(uint32_t, lazy_rounds, 24, 0, 1e6, "of adding violated constraints of arithmetic, after which all are added") \
X(size_t, longest_clause, 4096, 2, 1e9, "a longer disjunction gets variables for its parts") \
X(uint32_t, loop_support_sets, 16, 1, 1e6, "that become clauses when the solver has exploited a loop") \
X(uint64_t, narrowing_work, 1e8, 0, 1e15, "that a step of narrowing down a conflict may take") \
X(size_t, rotation_violations, 64, 1, 1e9, "the most violated requirements that it looks through after a flip") \
X(size_t, improvement_copies, 4, 0, 1000, "of the network, for forbidding single drops after each revision") \
/* All the revisions, their shares, and probes */ \
X(uint64_t, first_diagram_steps, 2e4, 1, 1e9, "that the first attempt at a diagram may take") \
X(uint64_t, most_diagram_steps, 3e7, 0, 1e9, "and the last; with 0 there is none") \
X(uint64_t, diagram_growth, 4, 2, 1000, "the factor from one attempt to the next") \
X(uint64_t, diagram_step_work, 500, 0, 1e9, "the solver's work before an attempt, for each of its steps") \
X(uint64_t, monotone_step_work, 10, 0, 1e9, "the same if genes can only help") \
X(uint64_t, eager_diagram_steps, 5e5, 0, 1e9, "for attempts of up to so many steps") \
X(uint32_t, few_costs, 6, 0, 1000, "with more different costs, a search over hitting sets takes turns too") \
X(uint64_t, hitting_share, 8, 1, 1e6, "its work over the prover's") \
X(uint64_t, hitting_head_start, 3e7, 1, 1e15, "the prover's work before it has a turn") \
X(double, evaluator_share, 1, 0, 1e9, "the work of that search on the evaluator's cores, over all other") \
X(uint64_t, blame_work_divisor, 4, 1, 100, "its steps stay in cache, and so many count as one") \
X(uint32_t, untraced_genes, 1024, 0, 1e9, "so many are all tried as the last of a revision, without tracing") \
X(double, leader_factor, 12, 1, 1e6, "by which that is more or less, if its bound is ahead or behind") \
X(uint32_t, small_revision, 5, 1, 64, "beyond so many genes it counts as behind") \
X(uint64_t, turn_divisor, 8, 1, 1e6, "a turn takes this part of all the work so far, and that of a core") \
X(uint64_t, round_growth, 16, 2, 1e6, "a round that takes so many times the work of the last is given up") \
X(double, first_rise, 0.25, 1e-6, 1e6, "of the cost up to which it searches, over the cheapest gene's") \
X(double, rise_growth, 1.5, 1, 100, "the factor by which that is adjusted after a round") \
X(double, least_rise, 0.02, 1e-6, 1, "of that cost, while the bound at the root is higher") \
X(uint32_t, root_steps, 200, 0, 1e6, "of the subgradient method, at its root") \
X(uint32_t, node_steps, 6, 0, 1e6, "and at another node") \
X(double, node_step, 1, 0, 2, "the first, as a share of the way to its target") \
X(double, node_step_decay, 0.9, 0, 1, "the factor on that after a step that lost") \
X(double, node_overshoot, 0.05, 0, 10, "the share by which the target is above what would prune the node") \
X(size_t, window_branches, 1e6, 0, 1e9, "that the diagram of the best revisions may have") \
X(size_t, counting_limbs, 1e7, 0, 1e10, "for counting its paths exactly") \
X(uint32_t, family_draws, 2e4, 1, 1e9, "paths that are drawn if it would have more") \
X(uint64_t, listing_work, 1e9, 0, 1e15, "for listing the best revisions, and as much for sampling them") \
X(uint32_t, cell_revisions, 32, 1, 1e6, "a cell is split while more are known in it") \
X(uint32_t, least_cells, 16, 1, 1e6, "that are sampled") \
X(double, least_side, 0.1, 1e-3, 0.5, "the least chance of either side of a split") \
X(uint32_t, most_rivals, 1000, 2, 1e9, "revisions on which probes are scored") \
X(uint64_t, measuring_work, 1e9, 0, 1e15, "for finding the ranges of the quantities under those") \
X(uint32_t, fewest_rivals, 8, 2, 1e9, "that get them all the same") \
X(uint64_t, noise_work, 5e7, 0, 1e15, "up to which every probe is worked out with all its noise") \
X(uint64_t, probing_work, 5e8, 0, 1e15, "up to which those are that may beat the best") \
/* Learn by a walk over stems */ \
X(size_t, shortest_walk, 6, 1, 1000, "in steps; a walk has one more for every two genes") \
X(size_t, longest_walk, 26, 1, 1e6, "in steps, unless it is improving") \
X(uint32_t, longest_climb, 16, 1, 1e6, "steps for which an improving walk goes on past its work") \
X(uint64_t, first_walk_work, 3e6, 1, 1e12, "the most that a walk may take at first") \
X(uint64_t, walk_work_divisor, 4, 1, 1000, "and this part of an agent's work so far besides") \
X(double, thinned_share, 0.6, 0, 1, "a walk first drops up to this share of the genes") \
X(double, thinned_genes, 12, 0, 1e6, "and about so many at most") \
X(double, walk_noise, 0.5, 0, 10, "the most by which chance may raise the merit of an addition") \
X(int, least_caution, -3, -20, 0, "a walk weighs harm against mending by a power of two from this") \
X(int, most_caution, 1, 1, 20, "up to this") \
X(double, least_cost, 1e-3, 1e-9, 1, "added to each cost, in average genes, so that a free gene has a ratio") \
X(float, cheapness_offset, 0.1F, 1e-3, 100, "added to a cost when the odds of picking a gene are set") \
X(uint32_t, shortest_tabu, 2, 0, 1000, "steps for which a flip may not be undone") \
X(uint32_t, tabu_spread, 3, 1, 1000, "and up to so many more, at random") \
X(uint32_t, least_batch, 32, 2, 1e6, "the fewest good flips that are tried together") \
X(double, batch_merit, 0.8, 0, 1, "of the best flip's, for a flip to be one of those") \
X(double, batch_loss, 0.05, 0, 1, "the share of their separate gains that they may lose together") \
X(uint64_t, batch_pause, 63, 0, 1e6, "the most steps without a batch, after batches have failed") \
X(uint32_t, plateau_constraints, 4, 1, 1000, "whose support sets are hit when no flip mends anything") \
X(uint32_t, plateau_sets, 2, 1, 1000, "for each of those") \
X(float, case_weight_gain, 3, 0, 100, "of a case that stays violated") \
X(float, case_weight_memory, 0.9F, 0, 1, "the share of those gains that the next walk keeps") \
X(float, constraint_weight_gain, 0.25F, 0, 100, "of a constraint that stays violated") \
X(float, constraint_weight_memory, 0.5F, 0, 1, "the share of those gains that the next walk keeps") \
X(float, partial_mend, 0.6F, 0, 1, "of a case by a gene that hands over to an unobservable, against a whole") \
X(uint32_t, tried_ranks, 4, 0, 16, "live unobservables in a case, whose values are all tried with each addition") \
X(double, witnessed_noise, 0.1, 0, 10, "the walk's noise where there are unobservables, whose flips score alike") \
X(double, witnessed_thinning, 1, 0, 1, "and its thinned share") \
X(uint32_t, sampled_cases, 4, 1, 64, "failing cases on which stems race") \
X(uint64_t, least_racers, 2048, 1, 1e9, "stems that race, if so many may mend a sampled case") \
X(uint64_t, racer_growth, 4, 2, 64, "the factor by which they grow while the best flip does much harm") \
X(float, harmful_ratio, 4, 0, 1000, "a flip does much harm if it mends less than so many times that") \
X(size_t, finalists, 32, 1, 1e6, "stems that are then scored on all the working set") \
X(uint64_t, aiming_gain, 4, 1, 1000, "support sets choose the stems if scoring all costs so many times more") \
X(uint64_t, aiming_passes, 4, 1, 1000, "and get the work of so many passes") \
/* Learn by a walk with gains that are kept up to date */ \
X(uint32_t, requirement_nodes, 4096, 1, 30000, "the most that a requirement which is no clause may have") \
X(uint64_t, requirement_copies, 8, 1, 1000, "of each node, on average, that all may have together") \
X(uint64_t, requirement_work, 8, 0, 1e4, "of looking at a requirement, besides its gates") \
X(size_t, pruned_by_passes, 512, 0, 1e9, "the most genes of a revision that is pruned without gains") \
X(double, local_share, 0.5, 0, 1e6, "of a pass, that an average flip may take") \
X(uint64_t, local_step_work, 30, 1, 1e4, "of a step, besides its flip") \
X(uint64_t, local_walk_work, 3e5, 1, 1e12, "that a walk takes") \
X(uint64_t, local_walk_passes, 30, 0, 1e6, "and that of so many passes") \
X(uint64_t, local_work_divisor, 8, 1, 1e6, "and this part of an agent's work so far") \
X(uint32_t, gainful_sample, 30, 1, 1e6, "flips that gain, among which the best is taken") \
X(double, local_noise, 0.01, 0, 1, "the chance that a requirement is mended at random") \
X(double, gene_price_step, 1, 0, 1e6, "by which the price of an average gene rises, where a weight rises by 1") \
X(double, first_gene_price, 0.01, 0, 1e6, "in such steps") \
X(double, least_price_steps, 3, 1, 1e12, "a walk lets a price rise to at least so many") \
X(double, price_octaves, 6, 0, 40, "doubled up to so many times, at random") \
X(double, local_memory, 0.9, 0, 1, "the share of the weights and prices that the next walk keeps") \
X(uint64_t, merging_pause, 2, 0, 1e6, "flips between two searches for better parts, for each gene that differs") \
/* The pool of support sets */ \
X(uint64_t, monotone_nodes, 4e6, 0, 1e8, "of the network, that may be copied for the goals of all cases") \
X(size_t, repeated_nodes, 8, 0, 1000, "for each node, that may be written out again in disjunctions of genes") \
X(uint64_t, rule_work, 4, 1, 1000, "of looking at a rule of the monotone program") \
X(uint64_t, ascent_work, 6e7, 0, 1e12, "the most that finding the sets may take") \
X(uint64_t, refutation_work, 1e6, 0, 1e12, "the same for those that a model of the solver misses") \
X(uint64_t, subgradient_work, 2e8, 0, 1e12, "the most that improving their multipliers may take") \
X(uint64_t, resumed_divisor, 32, 1, 1e6, "the part of that for a pool that a society has kept") \
X(uint32_t, minimising_patience, 50, 0, 1e9, "sets in a row that were minimal already, after which none is checked") \
X(uint32_t, steps_per_ascent, 10, 2, 1e9, "between two searches for more sets") \
X(double, usage_rate, 0.03, 0, 1, "the weight of the last step in a gene's usage") \
X(double, first_step, 0.5, 0, 2, "of those, as a share of the way to the best cost known") \
X(double, last_step, 0.002, 1e-9, 2, "the share at which they stop") \
X(uint32_t, step_patience, 15, 1, 1000, "steps without a better bound, after which it is halved") \
X(double, step_memory, 0.7, 0, 0.99, "the share of the last direction in the next") \
/* The pool's agents */ \
X(uint32_t, pool_agents, 2, 0, 64, "their number; with 0 there is no pool") \
X(double, puzzle_violations, 0.5, 0, 1e6, "for each gene of a first mend, beyond which they do not breed") \
X(uint32_t, pool_population, 12, 1, 1000, "of each") \
X(double, pool_crossover, 0.5, 0, 1, "the share of the children that have two parents") \
X(double, pool_exogamy, 0.2, 0, 1, "the share of the mates that come from another agent") \
X(uint32_t, pool_idleness, 10, 1, 1e6, "idle generations that end an epoch") \
X(uint32_t, pool_confirmations, 2, 1, 1000, "epochs that must reach the incumbent on their own") \
X(uint32_t, pool_epochs, 20, 1, 1e6, "without a gain, after which the agents stop all the same") \
X(int64_t, pool_idle_work, 2e9, 0, 1e15, "or after so much, and as much as went before the last gain") \
X(int64_t, pool_head_start, 2e7, 0, 1e15, "their work before the walkers get any, and the prover's advance") \
X(double, trailing_share, 0.25, 0, 1000, "the walkers' work over theirs") \
X(double, leading_share, 2, 0, 1000, "the same while the walkers have found the incumbent") \
X(double, small_gap, 0.06, 0, 1, "with a bound that is this near, the prover goes on past a hard step") \
X(double, near_solver_share, 4, 0, 1000, "and its work over theirs is this") \
X(double, pool_solver_share, 0.25, 0, 1000, "and else this") \
/* Learn by cheapest support sets */ \
X(double, price_noise, 0.6, 0, 10, "the most by which chance may raise a price") \
X(double, least_discount, 0.2, 0, 1, "on the genes of a parent") \
X(double, most_discount, 0.7, 0, 1, "the same") \
X(double, gap_distrust, 5, 0, 1000, "by which the bound's gap lowers the discount on the genes that it uses") \
X(uint32_t, shunned_genes, 10, 1, 1000, "the most that a child of one parent is steered away from") \
X(double, shunned_price, 3, 1, 1e6, "the factor on their prices") \
X(double, kept_price, 0.9, 0, 1, "the largest factor on the prices of its other genes") \
X(uint32_t, toll_rounds, 8, 1, 1000, "of building a child anew while it violates other constraints") \
X(uint32_t, tolled_constraints, 32, 1, 1e6, "whose support sets get dearer in each") \
X(double, toll, 1, 0, 100, "the most that is added to a price, over itself and an average cost") \
X(uint32_t, pruning_pause, 15, 0, 1e6, "the most children in a row that keep their spare genes") \
/* Learn by a walk over the pool */ \
X(uint32_t, likely_genes, 10, 1, 1e9, "that each set names, by their reduced costs") \
X(uint64_t, pool_walk_steps, 50, 1, 1e6, "for each hundred sets") \
X(uint64_t, walks_per_growth, 200, 1, 1e9, "after which a walk has as many again") \
X(uint64_t, pool_tabu, 2, 1, 1000, "steps for which a flip stays") \
X(uint32_t, drop_sample, 200, 1, 1e9, "genes among which the one to drop is chosen") \
X(double, pool_thinning, 0.3, 0, 1, "the share of the genes that a child of one parent sets out without") \
/* Learn as in the paper */ \
X(uint32_t, sets_per_violation, 3, 1, 1000, "support sets, of the exponentially many") \
X(uint32_t, cases_per_learn, 4, 1, 1000, "failing cases from which they are taken") \
X(uint32_t, small_model, 2000, 0, 1e9, "up to so many atoms, each violation gets its sets") \
X(uint64_t, learn_work, 2e6, 1, 1e12, "in a larger model, those that this affords") \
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

#define TUNING_FIELD(type, name, initial, least, most, meaning) type name;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is only one
typedef struct {
  TUNING_TABLE(TUNING_FIELD)
} tuning_values;

extern tuning_values tuning;

typedef struct {
  const char *name, *meaning;
  double initial, least, most;
  double (*get)(void);
  void (*set)(double);
} tuning_constant;

/* The constants in the order of the table; NULL after the last. */
const tuning_constant *tuning_at(size_t index);

/* NULL if there is none of that name. */
const tuning_constant *tuning_named(const char *name);

/* Returns false, and changes nothing, if the value is out of range. */
bool tuning_set(const tuning_constant *constant, double value);

#endif
