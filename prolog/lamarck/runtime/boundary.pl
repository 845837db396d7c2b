:- module(lamarck_boundary, [public_call/2]).
:- use_module(terms).
:- use_module(library(apply), [maplist/3]).

/** <module> How an exception leaves a public predicate

It is caught and thrown again, so the toplevel shows it only once the progress line is erased,
has no backtrace of the pack's insides, and does not start the debugger in them.
*/

:- meta_predicate public_call(+, 0).

%!  public_call(+Predicate, :Goal) is nondet.
%
%   An error of Goal names Predicate, unless it names a place outside the pack. Its culprit is
%   abridged, for Prolog would print a huge one whole.

public_call(Predicate, Goal) :-
    catch(Goal, Exception, throw_from(Predicate, Exception)).

%!  throw_from(+Predicate, +Exception) is det.

throw_from(Predicate, Exception) :-
    (   subsumes_term(error(_, _), Exception)
    ->  Exception = error(Formal, Context),
        abridged_formal(Formal, Short),
        (   Context = context(Place, Message),
            (   var(Place)
            ;   Place = Module:_,
                sub_atom(Module, 0, _, _, lamarck_)
            )
        ->  throw(error(Short, context(Predicate, Message)))
        ;   throw(error(Short, Context))
        )
    ;   throw(Exception)
    ).

%!  abridged_formal(@Formal, -Short) is det.

abridged_formal(Formal, Short) :-
    (   compound(Formal),
        compound_name_arguments(Formal, Name, Arguments),
        memberchk(Name, [type_error, domain_error, existence_error, permission_error])
    ->  maplist(abridged, Arguments, Few),
        compound_name_arguments(Short, Name, Few)
    ;   Short = Formal
    ).
