:- module(lamarck_autoloading, []).
:- autoload(library(readutil), [read_file_to_terms/3]).

/** <module> Loading the pack's lazy parts reliably

This mends two faults of Prolog's autoloader, for the pack's own modules and no others:

  - An interrupt that strikes in it may be lost, or leave the predicate undefined for good. Here
    it runs uninterrupted, and no goal follows at which the interrupt could be taken.
  - The autoload/2 declarations of a .qlf file that is loaded from an included file are
    credited to the file that includes it, and go when that is reloaded. They are then read
    from the source.
*/

:- multifile user:exception/3.
:- dynamic user:exception/3.

user:exception(undefined_predicate, Module:Predicate, retry) :-
    (   Module == lamarck
    ->  true
    ;   sub_atom(Module, 0, _, _, lamarck_)
    ),
    sig_atomic(lamarck_autoloading:define(Module, Predicate)).

%!  define(+Module:atom, +Predicate) is semidet.

define(Module, Predicate) :-
    '$autoload'(Module:Predicate),
    !.
define(Module, Predicate) :-
    Module \== lamarck_autoloading,
    module_property(Module, file(Source)),
    read_file_to_terms(Source, Terms, [module(Module)]),
    '$member'((:- autoload(Part, Predicates)), Terms),
    memberchk(Predicate, Predicates),
    !,
    absolute_file_name(Part, File, [relative_to(Source), file_type(prolog), access(read)]),
    use_module(Module:File, [Predicate]).
