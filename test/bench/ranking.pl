:- module(bench_ranking, []).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(random), [randseq/3]).
:- use_module('../support/simulator', [explains/3]).
:- use_module(circuits).
:- use_module(measure).

/** <module> The 100 likeliest revisions, when every revisable has a prior of its own */

benchmark(ranking, Name, circuit_job(Circuit)) :-
    circuit(Circuit, Name).
benchmark(ranking, Name, disease_job(Causes)) :-
    member(Causes, [10, 30]),
    format(atom(Name), "300 diseases ~d a finding", [Causes]).

% Faults that the one case does not show leave only the empty revision, so they are drawn again.
circuit_job(Circuit, Stem, Job) :-
    once(( between(1, 100, _),
           circuit_input(Circuit, flip-3, 1, Stem, Netlist-Simulated, input(Load, Cases)),
           \+ explains(Netlist, [], Simulated)
         )),
    Netlist = netlist(_, _, Gates),
    findall(revisable(ab(Net), Prior), ( member(gate(Net, _, _), Gates), random_prior(Prior) ), Declarations),
    atom_concat(Stem, '_priors', Other),
    stored(Other, Declarations, Read, Fetch),
    likeliest_job([library(lamarck/circuit)], ( Load, Fetch, maplist(assertz, Read) ), [cases(Cases)], Job).

disease_job(Causes, Stem, Job) :-
    model_file('diseases.pl', Model),
    atom_concat(Stem, '.pl', Facts),
    write_facts(Facts, Fact, disease_fact(Causes, Fact)),
    likeliest_job([Model, Facts], true, [], Job).

disease_fact(_, disease(Disease, Prior)) :-
    between(1, 300, Disease),
    random_prior(Prior).
disease_fact(_, finding(Finding)) :-
    between(1, 25, Finding).
disease_fact(Causes, causes(Disease, Finding)) :-
    between(1, 25, Finding),
    randseq(Causes, 300, Diseases),
    member(Disease, Diseases).

random_prior(prior(Chance)) :-
    Chance is 10 ** (2 * random_float - 4).

likeliest_job(Files, Setup, Given, job{files:[library(lamarck)|Files], setup:Setup, goal:Goal, result:answers(Count)}) :-
    search_options(Defaults),
    append(Given, Defaults, Options),
    Goal = ( once(findnsols(100, x, revision(_, Options), Found)), length(Found, Count) ).
