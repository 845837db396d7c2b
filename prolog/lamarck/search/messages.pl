:- module(lamarck_search_messages, []).
:- use_module('../runtime/terms').

/** <module> The messages of searches, agents and societies
*/

:- multifile prolog:message//1.

prolog:message(error(existence_error(Kind, Pattern), Context)) -->
    { nonvar(Context),
      Context = lamarck_agent(Agent, Hint),
      shown(Pattern, Shown)
    },
    [ 'The pattern ~w of agent ~p matches no ~w of the model.'-[Shown, Agent, Kind], nl ],
    hint(Hint).
prolog:message(error(resource_error(search_effort), Context)) -->
    { nonvar(Context),
      Context = nearest_miss(Miss, Violated),
      length(Violated, Count),
      shown(Miss, ShownMiss),
      shown(Violated, ShownViolated)
    },
    [ 'The search found no revision, and could not prove that there is none.', nl,
      'The nearest miss is ~w.'-[ShownMiss], nl,
      'It violates ~D of the constraints: ~w.'-[Count, ShownViolated], nl,
      'To go on, give time_limit(Seconds) or prove(true). If the evidence may have mistakes in it,', nl,
      'declare those constraints tolerable/2 or give tolerate(Cost), for the best fit.'
    ].
prolog:message(error(permission_error(join, ranks, What), _)) -->
    [ 'The ranks have different ' ],
    difference(What),
    [ '.', nl, 'Start the same program on each. Only cases may be left to one rank.' ].
prolog:message(lamarck(unheld(Constraints))) -->
    [ 'No agent holds the constraints ~W.'-[Constraints, [quoted(true), max_depth(8)]], nl,
      'They count in the global fitness, but no population is bred for them.'
    ].

%!  hint(+Hint)// is det.

hint(nearest(Term)) -->
    [ 'Did you mean ~p?'-[Term] ].
hint(constraint) -->
    [ 'A pattern matches the Name of false(Name), or ic(Literals).' ].
hint(revisable) -->
    [ 'Only the revisables that some constraint depends on count.' ].

%!  difference(+What)// is det.

difference(cases_of(Agent)) -->
    !,
    [ 'cases for agent ~p'-[Agent] ].
difference(What) -->
    [ '~w'-[What] ].
