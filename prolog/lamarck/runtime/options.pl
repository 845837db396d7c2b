:- module(lamarck_options,
          [ checked_options/3,          % +Predicate, +Options, -Settings
            must_be_acyclic/2,          % @Term, +Predicate
            bad_value/4,                % +Type, @Value, +Predicate, +Place
            option_parts/3              % @Option, -Name, -Value
          ]).
:- use_module(suggestions).
:- autoload(library(error), [is_of_type/2]).
:- use_module(library(lists), [member/2]).
:- autoload(option_declarations, [option_declarations/3]).

/** <module> Checking options

Each library lists its options once, in option/3 and accepts/2. That table gives
the defaults, the run-time checks and the declarations for predicate_options/3.
*/

%!  option(?Name:atom, ?Type, ?Default) is nondet.
%
%   Type is one of has_type/2. A Default of `none` need not be of that type.

%!  accepts(?Predicate, ?Names:list(atom)) is nondet.
%
%   Predicate, as Name/Arity, takes the options Names. A name that is written
%   `Name = Default` has its own default there.

:- multifile option/3, accepts/2, system:term_expansion/2.

system:term_expansion((:- Directive), Clauses) :-
    Directive == lamarck_options:declare_options,
    prolog_load_context(module, Library),
    option_declarations(Library, lamarck_options:accepted, Clauses).

%!  accepted(+Predicate, -Types:list(pair)) is nondet.
%
%   The Name-Type of each option of Predicate.

:- public accepted/2.

accepted(Predicate, Types) :-
    accepts(Predicate, Entries),
    findall(Name-Type,
            ( member(Entry, Entries),
              ( Entry = (Name = _) -> true ; Name = Entry ),
              once(option(Name, Type, _))
            ),
            Types).

%!  checked_options(+Predicate, +Options:list, -Settings:dict) is det.
%
%   Settings has a key for each option of Predicate. The first of a repeated
%   option counts, `Name = Value` means `Name(Value)`, and `inf` is a float where that may be infinite.
%
%   @error domain_error(option, Option) for one that Predicate does not take.

checked_options(Predicate, Options, Settings) :-
    must_be_acyclic(Options, Predicate),
    (   is_list(Options)
    ->  true
    ;   bad_value(list, Options, Predicate, 'the options must be a list')
    ),
    once(accepts(Predicate, Names)),
    defaults(Names, Pairs),
    dict_pairs(Defaults, settings, Pairs),
    given(Options, Predicate, Defaults, Settings).

%!  must_be_acyclic(@Term, +Predicate) is det.

must_be_acyclic(Term, Predicate) :-
    (   acyclic_term(Term)
    ->  true
    ;   throw(error(type_error(acyclic_term, Term), context(Predicate, _)))
    ).

%!  defaults(+Names:list, -Pairs:list(pair)) is det.

defaults([], []).
defaults([Entry|Names], [Name-Default|Pairs]) :-
    (   Entry = (Name = Default)
    ->  true
    ;   Name = Entry,
        once(option(Name, _, Default))
    ),
    defaults(Names, Pairs).

%!  given(+Options:list, +Predicate, +Defaults:dict, -Settings:dict) is det.

given([], _, Settings, Settings).
given([Option|Options], Predicate, Defaults, Settings) :-
    (   option_parts(Option, Name, Written),
        get_dict(Name, Defaults, _)
    ->  once(option(Name, Type, _)),
        (   Written == inf,
            Type = between(_, 1.0Inf)
        ->  Value = 1.0Inf
        ;   Value = Written
        ),
        check_value(Type, Name, Value, Predicate)
    ;   unknown_option(Option, Predicate, Defaults)
    ),
    given(Options, Predicate, Defaults, Later),
    check_repetition(Name, Value, Options, Predicate),
    put_dict(Name, Later, Value, Settings).

%!  check_repetition(+Name:atom, @Value, +Later:list, +Predicate) is det.
%
%   Evidence in a repeated option would be lost without a word.

check_repetition(Name, Value, Later, Predicate) :-
    (   memberchk(Name, [observe, cases, more_cases, more_observations, revision]),
        member(Option, Later),
        option_parts(Option, Name, Other),
        Other \== Value,
        Other \== []
    ->  format(atom(Hint), 'give ~q once, with one list', [Name/1]),
        throw(error(permission_error(repeat, option, Option), context(Predicate, Hint)))
    ;   true
    ).

%!  option_parts(@Option, -Name:atom, -Value) is semidet.

option_parts(Option, Name, Value) :-
    compound(Option),
    (   Option = (Name = Value)
    ->  atom(Name)
    ;   compound_name_arguments(Option, Name, [Value])
    ).

%!  unknown_option(@Option, +Predicate, +Defaults:dict) is det.

unknown_option(Option, Predicate, _) :-
    var(Option),
    !,
    throw(error(instantiation_error, context(Predicate, 'an option is unbound'))).
unknown_option(Option, Predicate, Defaults) :-
    findall(Name, get_dict(Name, Defaults, _), Unsorted),
    sort(Unsorted, Names),
    (   option_parts(Option, Given, _)
    ->  true
    ;   Given = Option
    ),
    (   nearest(Given, Names, Nearest)
    ->  format(atom(Hint), 'did you mean ~q(...)?', [Nearest])
    ;   format(atom(Hint), 'the options are ~q', [Names])
    ),
    throw(error(domain_error(option, Option), context(Predicate, Hint))).

%!  check_value(+Type, +Name:atom, @Value, +Predicate) is det.

check_value(Type, _, Value, _) :-
    has_type(Type, Value),
    !.
check_value(Type, Name, Value, Predicate) :-
    format(atom(Place), 'in the option ~q', [Name]),
    bad_value(Type, Value, Predicate, Place).

%!  bad_value(+Type, @Value, +Predicate, +Place:atom) is det.

bad_value(Type, Value, Predicate, Place) :-
    (   \+ is_list(Value),
        is_of_type(list_or_partial_list, Value)
    ->  Formal = instantiation_error
    ;   alternative(Type, Domain),
        wider_type(Domain, Wider),
        has_type(Wider, Value)
    ->  Formal = domain_error(Domain, Value)
    ;   wider_type(Type, Wider)
    ->  Formal = type_error(Wider, Value)
    ;   Formal = type_error(Type, Value)
    ),
    throw(error(Formal, context(Predicate, Place))).

%!  alternative(+Type, -Alternative) is multi.

alternative(Type, Alternative) :-
    (   Type = (One;Other)
    ->  ( alternative(One, Alternative) ; alternative(Other, Alternative) )
    ;   Alternative = Type
    ).

%!  has_type(+Type, @Value) is semidet.

has_type(any, _).
has_type(atom, Value) :- atom(Value).
has_type(boolean, Value) :- ( Value == true -> true ; Value == false ).
has_type(integer, Value) :- integer(Value).
has_type(number, Value) :- number(Value).
has_type(list, Value) :- is_list(Value).
has_type(oneof(Atoms), Value) :- atom(Value), memberchk(Value, Atoms).
has_type(between(Low, High), Value) :-
    (   integer(Low)
    ->  integer(Value)
    ;   number(Value)
    ),
    Value >= Low,
    Value =< High.
has_type(One;Other, Value) :-
    (   has_type(One, Value)
    ->  true
    ;   has_type(Other, Value)
    ).

%!  wider_type(+Type, -Wider) is semidet.

wider_type(oneof(_), atom).
wider_type(between(Low, _), Wider) :-
    (   integer(Low)
    ->  Wider = integer
    ;   Wider = number
    ).

option(seed, between(0, 0x7fffffffffffffff), 1).
option(threads, between(1, 1024), none).
option(time_limit, between(0.0, 1.0Inf), 1.0Inf).
option(report, any, _).
option(population, between(1, 1000000), none).
option(generations, between(0, 1000000000), none).
option(crossover, between(0.0, 1.0), none).
option(mutation, between(0.0, 1.0), none).
option(lamarck, between(0.0, 1.0), none).
option(agents, between(1, 4096);list, none).
option(ignore, list, []).
