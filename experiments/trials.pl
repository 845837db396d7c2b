:- module(trials,
          [ problem/2,                  % ?Problem, ?Title
            algorithm/1,                % ?Algorithm
            trials/4                    % +Problem, +Algorithm, +Runs, -Reports
          ]).
:- use_module(library(lamarck)).
:- use_module(library(lists), [append/2, member/2, nth0/3]).
:- use_module(voter, []).
:- load_files(queens:'../examples/queens', [if(not_loaded)]).

/** <module> The runs of the paper's section 4 */

%!  problem(?Problem:atom, ?Title:atom) is nondet.

problem(voter, 'The voter stand-in').
problem(inverting, 'The voter with inverting faults').
problem(queens, '8-queens').

%!  algorithm(?Algorithm) is nondet.
%
%   The paper's 1 to 4, and 4 with memes.

algorithm(Algorithm) :-
    algorithm(Algorithm, _, _).

algorithm(1, alone, [lamarck(0)]).
algorithm(2, alone, [lamarck(0.6)]).
algorithm(3, four, [lamarck(0)]).
algorithm(4, four, [lamarck(0.6)]).
algorithm(memes, four, [lamarck(0.6), memes(true)]).

%!  trials(+Problem:atom, +Algorithm, +Runs:positive_integer, -Reports:list(dict)) is det.
%
%   Run I has the seed I, whatever the algorithm.

trials(Problem, Algorithm, Runs, Reports) :-
    once(algorithm(Algorithm, Company, Learning)),
    once(task(Problem, Model, Task)),
    company(Company, Model, Agents),
    append([[generations(10), crossover(0.2), mutation(0.2)], Learning, Agents, Task], Options),
    findall(Report,
            ( between(1, Runs, Seed), evolve(Model:Report, [seed(Seed)|Options]) ),
            Reports).

company(alone, _, [population(40)]).
company(four, Model, [population(10), agents(Agents)]) :-
    findall(agent(Agent, [constraints(Patterns)]),
            ( between(0, 3, Agent), findall(Pattern, knows(Model, Agent, Pattern), Patterns) ),
            Agents).

task(voter, voter, [fitness(hybrid), observe(Observations)]) :-
    findall(Observation, voter:observation(Observation), Observations).
task(inverting, voter, [Fitness, observe([inverting|Observations])]) :-
    task(voter, _, [Fitness, observe(Observations)]).
task(queens, queens, [fitness(accuracy)]).

knows(voter, Agent, output(Agent, _)).
knows(queens, Agent, Constraint) :-
    between(1, 8, Line),
    Agent =:= (Line - 1) // 2,
    member(Constraint, [row(Line), column(Line)]).
knows(queens, Agent, Diagonal) :-
    findall(diagonal(Direction, Offset), queens:diagonal(Direction, Offset), Diagonals),
    nth0(Index, Diagonals, Diagonal),
    Agent =:= Index mod 4.
knows(queens, 3, total).
