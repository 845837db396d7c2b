:- module(bench_problems, [problem_files/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(random), [maybe/1, random_between/3, randseq/3]).
:- use_module(measure).

/** <module> Revision problems that are not circuits

Each has a model for the pack and one for clingo under models/, which read the same facts. Every
instance has a revision.
*/

benchmark(Problem, Size, problem_job(Problem, Size)) :-
    sizes(Problem, Sizes),
    member(Size, Sizes).
benchmark(ablation, Name, ablation_job(Problem, Size, Change)) :-
    member(Problem-Size, [repair-40, cover-600]),
    ablation(Variant, Change),
    format(atom(Name), "~w ~w", [Problem, Variant]).
benchmark(stream, Name, growth_job(Side, Way)) :-
    member(Side, [20, 30]),
    member(Way, [lasting, afresh]),
    format(atom(Name), "network ~d ~w", [Side, Way]).
benchmark(scale, Name, chain_job(Depth)) :-
    member(Depth, [100000, 1000000]),
    format(atom(Name), "chain ~d", [Depth]).

sizes(outage, [12, 40, 100]).           % the side of a grid
sizes(repair, [5, 10, 20]).             % likewise
sizes(cycles, [15, 40, 100]).           % nodes
sizes(game, [50, 500, 5000]).           % positions
sizes(inheritance, [30, 300, 3000]).    % classes
sizes(colouring, [30, 300, 3000]).      % nodes
sizes(cover, [30, 200, 2000]).          % elements
sizes(queens, [8, 32, 64]).
sizes(clauses, [100, 300, 3000]).       % variables

ablation(whole, true).
ablation('no crossover', lamarck_core:tune(pool_crossover, 0)).
ablation('one agent', lamarck_core:tune(pool_agents, 1)).
ablation('one member', lamarck_core:tune(pool_population, 1)).
ablation('no support sets', lamarck_core:tune(pool_agents, 0)).

ablation_job(Problem, Size, Change, Stem, Job) :-
    problem_files(Problem, Size, Stem, Files),
    revision_job(Files, Change, [], Job).

problem_job(Problem, Size, Stem, Job) :-
    problem_files(Problem, Size, Stem, [Model, Facts]),
    file_name_extension(Problem, lp, PeerName),
    model_file(PeerName, PeerModel),
    revision_job([Model, Facts], true, [], Ours),
    put_dict(peer, Ours, clingo([PeerModel, Facts]), Job).

% The customers of a Steiner tree arrive one by one. The result is the sum of the costs.
growth_job(Side, Way, Stem, job{files:[library(lamarck), Model, Facts], setup:true, goal:Goal, result:costs(Sum)}) :-
    problem_files(repair, Side, Stem, [_, Facts]),
    model_file('growth.pl', Model),
    search_options(Options),
    (   Way == lasting
    ->  Begin = society_create(Society, Options),
        Revise = ( society_update(Society, planner, [more_observations([Latest])]),
                   society_revise(Society, _, [report(Report)]) )
    ;   Begin = true,
        Revise = revise(_, [observe([Latest|Earlier]), report(Report)|Options])
    ),
    Goal = ( Begin,
             findall(wants(Node), customer(Node), All),
             aggregate_all(sum(Cost), ( append(Earlier, [Latest|_], All), Revise, get_dict(cost, Report, Cost) ), Sum)
           ).

chain_job(Depth, Stem, Job) :-
    problem_files(chain, Depth, Stem, Files),
    revision_job(Files, true, [], Job).

%!  problem_files(+Problem:atom, +Size:integer, +Stem:atom, -ModelAndFacts:list) is det.

problem_files(Problem, Size, Stem, [Model, Facts]) :-
    file_name_extension(Problem, pl, Name),
    model_file(Name, Model),
    atom_concat(Stem, '.pl', Facts),
    write_facts(Facts, Fact, fact(Problem, Size, Fact)).

%!  fact(+Problem:atom, +Size:integer, -Fact) is nondet.

fact(outage, Side, link(From, To)) :-
    grid_link(Side, From, To).
fact(outage, Side, Report) :-           % some blocks of 3 by 3 are cut off, and 2 nodes in 5 report
    Blocks is Side // 4 - 1,
    findall(X-Y, ( between(0, Blocks, X), between(0, Blocks, Y), maybe(0.05) ), Others),
    grid_node(Side, Row, Column, Node),
    maybe(0.4),
    X is Row // 4,
    Y is Column // 4,
    (   Row mod 4 > 0, Column mod 4 > 0, memberchk(X-Y, [1-1|Others])
    ->  Report = silent(Node)
    ;   Report = answers(Node)
    ).
fact(repair, Side, link(From, To, Price)) :-
    grid_link(Side, From, To),
    random_between(1, 9, Price).
fact(repair, Side, customer(Node)) :-
    Last is Side * Side - 1,
    some(Side, Last, Node).
fact(cycles, Nodes, arc(From, To)) :-
    random_arc(Nodes, 2, From, To).
fact(game, Positions, position(Position)) :-
    between(1, Positions, Position).
fact(game, Positions, move(From, To)) :-
    random_arc(Positions, 3, From, To),
    From mod 10 > 0.
fact(game, Positions, unfair(Position)) :-
    Count is Positions // 5,
    some(Count, Positions, Position).
fact(inheritance, Classes, kind_of(Class, Parent)) :-
    between(3, Classes, Class),
    Older is Class - 1,
    random_between(1, 2, Parents),
    some(Parents, Older, Parent).
fact(inheritance, Classes, Stated) :-
    between(1, 8, Trait),
    Count is Classes // 10,
    some(Count, Classes, Class),
    ( maybe(0.5) -> Stated = stated(Class, Trait) ; Stated = denied(Class, Trait) ).
fact(colouring, Nodes, node(Node)) :-
    between(1, Nodes, Node).
fact(colouring, Nodes, edge(From, To)) :-
    random_arc(Nodes, 4, From, To),
    From mod 4 =\= To mod 4.
fact(cover, Elements, element(Element)) :-
    between(1, Elements, Element).
fact(cover, Elements, price(Set, Price)) :-
    between(1, Elements, Set),
    random_between(1, 20, Price).
fact(cover, Elements, contains(Set, Element)) :-
    between(1, Elements, Element),
    some(6, Elements, Set).
fact(clauses, Variables, variable(Variable)) :-
    between(1, Variables, Variable).
fact(clauses, Variables, Fact) :-
    Clauses is 7 * Variables // 2,
    between(1, Clauses, Clause),
    (   Fact = required(Clause)
    ;   some(3, Variables, Variable),
        ( maybe(0.5) -> Fact = positive(Clause, Variable) ; Fact = negative(Clause, Variable) )
    ).
fact(queens, Size, size(Size)).
fact(chain, Depth, depth(Depth)).

grid_node(Side, Row, Column, Node) :-
    Last is Side - 1,
    between(0, Last, Row),
    between(0, Last, Column),
    Node is Row * Side + Column.

grid_link(Side, From, To) :-
    grid_node(Side, Row, Column, From),
    (   Column + 1 < Side, To is From + 1
    ;   Row + 1 < Side, To is From + Side
    ).

random_arc(Nodes, Degree, From, To) :-
    between(1, Nodes, From),
    some(Degree, Nodes, To),
    To =\= From.

% Each of Count different numbers from 1 to Highest.
some(Count, Highest, Number) :-
    randseq(Count, Highest, Numbers),
    member(Number, Numbers).
