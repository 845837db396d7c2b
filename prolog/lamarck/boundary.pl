:- module(lamarck_boundary, [public_call/2]).

/** <module> How an exception leaves a public predicate

It is caught and thrown again, so the toplevel shows it only once the progress line is erased,
has no backtrace of the pack's insides, and does not start the debugger in them.
*/

:- meta_predicate public_call(+, 0).

%!  public_call(+Predicate, :Goal) is nondet.
%
%   An error of Goal names Predicate, unless it names a place outside the pack.

public_call(Predicate, Goal) :-
    catch(Goal, Exception, throw_from(Predicate, Exception)).

%!  throw_from(+Predicate, +Exception) is det.

throw_from(Predicate, Exception) :-
    (   Exception = error(Formal, context(Place, Message)),
        (   var(Place)
        ;   Place = Module:_,
            sub_atom(Module, 0, _, _, lamarck_)
        )
    ->  throw(error(Formal, context(Predicate, Message)))
    ;   throw(Exception)
    ).
