:- module(lamarck_core, []).

/** <module> The foreign library

The predicates that c/swipl/ defines live in this module, and are called as
`lamarck_core:Goal`. Each is documented where it is defined.
*/

:- use_foreign_library(foreign(lamarck)).
