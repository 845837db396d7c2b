:- module(lamarck_bundle,
          [ load_bundle/1,              % +Name
            bundle_file/2,              % +Name, -File
            bundled_file/2              % +Name, -File
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Loading the modules of a library from one file

Finding and opening a module, once for each module that imports it, takes several times as long as
loading its code. So `make` also compiles the modules of a library into one file, its _bundle_
(tools/bundle.pl). Once that is loaded, the library's use_module/2 directives have only to import.

A bundle is never needed. Prolog loads it whole and checks none of its modules, so it is passed over
whenever loading them one by one could have another result.
*/

%!  contents(?Name:atom, ?Paths:list(atom)) is nondet.
%
%   The modules of a bundle are among these files and folders. The build checks that.

contents(lamarck, [agents, explain, model, 'ranks.pl', runtime, search]).
contents(circuit, [circuit, table]).

%!  load_bundle(+Name:atom) is det.

load_bundle(Name) :-
    bundle_file(Name, Bundle),
    (   exists_file(Bundle),
        \+ compiling,                   % qcompile/2 may have to include the modules
        \+ other_thread,                % it may load one of them, and would not wait
        \+ loaded_or_changed(Name, Bundle)
    ->  load_files(Bundle, [])
    ;   true
    ).

%!  other_thread is nondet.

other_thread :-
    thread_property(Thread, status(running)),
    Thread \== gc,
    \+ thread_self(Thread).

%!  loaded_or_changed(+Name:atom, +Bundle:atom) is nondet.

loaded_or_changed(Name, Bundle) :-
    time_file(Bundle, Built),
    findall(File, ( module_property(Module, file(File)), Module \== lamarck_bundle ), Loaded),
    bundled_file(Name, File),
    (   memberchk(File, Loaded)
    ;   time_file(File, Changed),
        Changed > Built
    ).

%!  bundle_file(+Name:atom, -File:atom) is det.
%
%   Another version of SWI-Prolog may be unable to read it, and so looks for another name. It lies
%   above its sources, for then Prolog still finds those when the pack has been moved.

bundle_file(Name, File) :-
    modules_folder(Folder),
    current_prolog_flag(version, Version),
    atomic_list_concat([Folder, /, Name, '_bundle_', Version, '.qlf'], File).

%!  bundled_file(+Name:atom, -File:atom) is nondet.
%
%   The bundle may have the source File.

bundled_file(Name, File) :-
    modules_folder(Folder),
    contents(Name, Paths),
    member(Path, Paths),
    source_under(Folder, Path, File).

%!  source_under(+Folder:atom, +Entry:atom, -File:atom) is nondet.
%
%   File is that entry of Folder, or is in it.

source_under(Folder, Entry, File) :-
    file_name_extension(_, Extension, Entry),
    Extension \== qlf,
    \+ sub_atom(Entry, 0, _, _, '.'),
    atomic_list_concat([Folder, Entry], /, Path),
    (   Extension == pl
    ->  File = Path
    ;   exists_directory(Path),
        directory_files(Path, Entries),
        member(Inner, Entries),
        source_under(Path, Inner, File)
    ).

%!  modules_folder(-Folder:atom) is det.

modules_folder(Folder) :-
    module_property(lamarck_bundle, file(Here)),
    file_directory_name(Here, Runtime),
    file_directory_name(Runtime, Folder).
