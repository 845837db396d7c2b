:- module(lamarck_autoloading, []).

/** <module> Autoloading that an interrupt cannot spoil

The pack leaves the libraries that it seldom needs to autoload/2. If a time limit or an interrupt
strikes inside Prolog's autoloader, the predicate that was being loaded stays undefined for good. So
for the pack's own modules, and no others, it is loaded here while interrupts wait.
*/

%!  autoloaded(+Module:atom, +Predicate) is semidet.
%
%   Fails, which leaves Predicate to Prolog, while a file is loading. Interrupts wait then in any case,
%   and only the autoloader can keep what it loads out of a file that is being compiled.

autoloaded(Module, Name/Arity) :-
    sub_atom(Module, 0, _, _, lamarck_),
    \+ source_location(_, _),
    module_property(Module, file(_)),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, autoload(File)),
    use_module(Module:File, [Name/Arity]).

:- multifile user:exception/3.
:- dynamic user:exception/3.

user:exception(undefined_predicate, Module:Predicate, retry) :-
    sig_atomic(lamarck_autoloading:autoloaded(Module, Predicate)).
