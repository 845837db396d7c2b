/* The genetic engine: agents that each breed a population and mate with each other's.

   It knows bit strings and fitness, and nothing of what they mean. In a generation every agent
   selects, crosses, mutates, learns and scores, reading only what the others published at the end
   of the generation before. Each has its own random stream, so the outcome does not depend on how
   the agents are spread over threads and ranks. */
#ifndef LAMARCK_GA_GA_H
#define LAMARCK_GA_GA_H

#include "base/bits.h"
#include "base/pool.h"
#include "base/rng.h"
#include "base/thread_pool.h"
#include "base/transport.h"

/* The call-backs of different agents run at the same time. */
typedef struct {
  size_t genes;
  void *context;
  /* Writes a member of the first population over zeros. NULL draws the agent's genes at random. */
  void (*seed)(void *context, uint32_t agent, uint32_t member, limb *chromosome, rng *random);
  /* Scores consecutive chromosomes by what the agent knows. Higher is fitter. */
  void (*score)(void *context, uint32_t agent, const limb *chromosomes, uint32_t count,
                double *fitness);
  /* The Lamarckian operator: improves a chromosome, and marks the genes that it read or changed. */
  void (*learn)(void *context, uint32_t agent, limb *chromosome, limb *touched, rng *random);
  /* The genes that the agent may draw and mutate. NULL, as function or result, means all. */
  const limb *(*own_genes)(void *context, uint32_t agent);
  /* May be NULL. Turns a copy of one parent into a child, or returns false to leave that to uniform
     crossover. Memes always cross uniformly. */
  bool (*cross)(void *context, uint32_t agent, limb *chromosome, const limb *mate, limb *touched,
                rng *random);
  /* May be NULL. Puts right what drawing, uniform crossover or mutation has made. */
  void (*conform)(void *context, uint32_t agent, limb *chromosome, rng *random);
  /* If this is given, it takes the place of crossover, mutation and Learn, and the populations are
     steady (ga_step()). It turns a copy of one parent into a child; the mate may be NULL. */
  void (*recombine)(void *context, uint32_t agent, limb *chromosome, const limb *mate,
                    limb *touched, rng *random);
} ga_problem;

typedef enum {
  SELECT_PROPORTIONAL, /* needs fitness that is not negative */
  SELECT_TOURNAMENT
} ga_selection;

typedef struct {
  uint32_t agents;
  uint32_t population; /* of each agent */
  double crossover;    /* the share of a population that offspring replace */
  double exogamy;      /* in a steady population, the share of the mates from another agent */
  double mutation;     /* the share that has one bit inverted */
  double bit_mutation; /* the chance that any one bit is inverted */
  double lamarck;      /* the share that learns */
  ga_selection selection;
  bool elitist; /* an agent's best ever replaces its worst, if it was lost */
  bool memes;   /* a gene crosses from another agent only if that agent's Learn touched it */
  uint64_t seed;
} ga_settings;

typedef struct ga ga;

/* Makes, scores and publishes the first populations. */
ga *ga_create(pool *owner, const ga_problem *problem, const ga_settings *settings,
              thread_pool *threads, const transport *link);

/* Starts again from first populations, forgetting every best. The random streams go on. */
void ga_restart(ga *ga);

/* One generation of every agent, then the exchange. In a steady population each child takes the
   place of a member as fit as itself or else, if it is fitter, of the least fit. So the members
   stay distinct, and can drift along a plateau. */
void ga_step(ga *ga);

/* What an agent last published. Every rank sees every agent. */
const limb *ga_population(const ga *ga, uint32_t agent);
const double *ga_fitness(const ga *ga, uint32_t agent);
const limb *ga_best(const ga *ga, uint32_t agent); /* the fittest that it ever had */
double ga_best_fitness(const ga *ga, uint32_t agent);

#endif
