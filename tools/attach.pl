/* Puts the checkout that holds this file on the search paths, as an installed pack is.

   pack_attach/2 would do the same, but on SWI-Prolog 9.0 it first loads the whole pack manager, which
   takes several times as long as starting Prolog and loading this pack together.
*/

:- prolog_load_context(directory, Tools),
   file_directory_name(Tools, Checkout),
   current_prolog_flag(arch, Architecture),
   atom_concat(Checkout, '/prolog', Modules),
   atomic_list_concat([Checkout, lib, Architecture], /, Foreign),
   assertz(user:file_search_path(library, Modules)),
   asserta(user:file_search_path(foreign, Foreign)).
