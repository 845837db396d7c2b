/* Attaches the checkout that holds this file as a pack. */

:- prolog_load_context(directory, Tools),
   file_directory_name(Tools, Checkout),
   pack_attach(Checkout, [duplicate(replace), search(first)]).
