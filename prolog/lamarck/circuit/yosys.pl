:- module(lamarck_circuit_yosys,
          [ have_yosys/0,
            yosys_netlist/5             % +Sources, +Libraries, +Top, -Facts, -Notes
          ]).
:- use_module(lowering, [design_facts/3]).
:- use_module(messages, []).
:- use_module(yosys_design, [read_design/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- autoload(library(dcg/basics), [integer//1, remainder//1, string//1]).
:- autoload(library(filesex), [directory_file_path/3, link_file/3]).
:- autoload(library(process), [process_create/3, process_kill/2, process_wait/2]).
:- autoload(library(readutil), [read_file_to_string/3]).

/** <module> Reading a netlist through Yosys

Yosys reads the files, flattens them and breaks all logic into simple gates. It optimises nothing, so every
net of the user's is still there. It runs in a temporary folder, where the files have names of our own:
no name of the user's is part of its script, but for that of a top module, which must be a plain identifier.

An _input_ is input(Format, Name, Path): a file, and its name in that folder.
*/

%!  have_yosys is semidet.

have_yosys :-
    yosys_program(_).

%!  yosys_program(-Program:atom) is semidet.

yosys_program(Program) :-
    absolute_file_name(path(yosys), Program, [access(execute), file_errors(fail)]).

%!  yosys_netlist(+Sources:list(pair), +Libraries:list(atom), +Top, -Facts:list, -Notes:list) is det.
%
%   Each source is Format-Path, and Top is a module or `none`. The results are as in netlist.pl.

yosys_netlist(Sources, Libraries, Top, Facts, Notes) :-
    check_top(Top),
    findall(liberty-Path, member(Path, Libraries), Cells),
    append(Cells, Sources, Files),
    findall(input(Format, Name, Path),
            ( nth1(Number, Files, Format-Path), format(atom(Name), 'lamarck_input_~d', [Number]) ),
            Inputs),
    Sources = [Form-Main|_],
    once(member(input(Form, MainName, Main), Inputs)),
    tmp_file(yosys, Folder),
    setup_call_cleanup(make_directory(Folder),
                       catch(( elaborate(Folder, Inputs, Top, Text),
                               directory_file_path(Folder, MainName, Copy),
                               read_design(Text, Form-Copy, Design),
                               design_facts(Design, Facts, Notes)
                             ),
                             refused(Problem, Where),
                             reject(Problem, Where, Inputs, Main)),
                       remove_folder(Folder)).

%!  remove_folder(+Folder:atom) is det.
%
%   It has links to the user's folders, so nothing here descends.

remove_folder(Folder) :-
    directory_files(Folder, Entries),
    forall(( member(Entry, Entries), \+ memberchk(Entry, ['.', '..']) ),
           ( directory_file_path(Folder, Entry, File), delete_file(File) )),
    delete_directory(Folder).

%!  check_top(+Top:atom) is det.

check_top(Top) :-
    (   Top \== '',
        forall(sub_atom(Top, _, 1, _, Char), char_type(Char, csym))
    ->  true
    ;   throw(error(domain_error(module_name, Top),
                    context(_, 'the option top takes letters, digits and underscores')))
    ).

%!  elaborate(+Folder:atom, +Inputs:list, +Top, -Json:text) is det.

elaborate(Folder, Inputs, Top, Json) :-
    forall(member(Input, Inputs), provide(Folder, Input)),
    findall(Command, command(Inputs, Top, Command), Commands),
    atomic_list_concat(Commands, '; ', Script),
    run_yosys(Folder, ['-q', '-p', Script]),
    (   Top == none
    ->  result(Folder, roots, Roots),
        check_one_root(Roots)
    ;   true
    ),
    result(Folder, design, Written),
    atomic_list_concat([First|Later], '\\uFFFFFF', Written),
    (   Later == []
    ->  Json = Written
    ;   maplist(escaped_byte, Later, Pieces),
        atomic_list_concat([First|Pieces], Octets),
        atom_codes(Octets, Bytes),
        string_bytes(Json, Bytes, utf8)
    ).

%!  escaped_byte(+Escaped:atom, -Text:atom) is det.
%
%   Yosys 0.23 writes each byte beyond ASCII as \uFFFFFF and two more digits, with which Escaped starts.

escaped_byte(Escaped, Text) :-
    sub_atom(Escaped, 0, 2, After, Digits),
    sub_atom(Escaped, 2, After, 0, Rest),
    atom_concat('0x', Digits, Number),
    atom_number(Number, Byte),
    format(atom(Text), '~c~w', [Byte, Rest]).

%!  result(+Folder:atom, +Name:atom, -Text:string) is det.

result(Folder, Name, Text) :-
    directory_file_path(Folder, Name, File),
    read_file_to_string(File, Text, [encoding(utf8)]).

%!  provide(+Folder:atom, +Input) is det.
%
%   Text is copied, which drops a byte-order mark and the blanks that AIGER forbids, and makes every line
%   end alike. A link to its folder lets Verilog include the files beside it.

provide(Folder, input(Format, Name, Path)) :-
    directory_file_path(Folder, Name, Copy),
    (   Format == aiger,
        \+ ( file_name_extension(_, Extension, Path), downcase_atom(Extension, aag) )
    ->  link_file(Path, Copy, symbolic)
    ;   read_file_to_string(Path, Text, [encoding(utf8), bom(true)]),
        ( sub_string(Text, _, _, _, "\n") -> End = "\n" ; End = "\r" ),
        split_string(Text, End, " \t\r", All),
        once(( append(Lines, Blank, All), forall(member(Line, Blank), Line == "") )),
        setup_call_cleanup(open(Copy, write, Out, [encoding(utf8)]),
                           forall(member(Line, Lines), format(Out, '~s~n', [Line])),
                           close(Out)),
        file_directory_name(Path, Home),
        atom_concat(Copy, '_home', Link),
        link_file(Home, Link, symbolic)
    ).

%!  command(+Inputs:list, +Top, -Command:atom) is multi.
%
%   The attributes tell yosys_design.pl which wires are inside a library's cells, and which of the names
%   that Yosys takes for its own are the user's. insbuf keeps a net apart from one that is assigned to it.

command(Inputs, _, Command) :-
    member(input(liberty, Name, _), Inputs),
    format(atom(Command), 'read_liberty -overwrite -ignore_miss_func -ignore_miss_dir \c
                           -ignore_miss_data_latch -setattr lamarck_cell ~w', [Name]).
command(_, _, 'setattr -set lamarck_inner 1 w:*; setattr -set lamarck_pin 1 o:*').
command(Inputs, _, Command) :-
    member(input(Format, Name, Path), Inputs),
    reader(Format, Path, Template),
    atomic_list_concat(Parts, @, Template),
    atomic_list_concat(Parts, Name, Command).
command(_, none, 'select -set own * A:lamarck_cell %d; select -set roots @own @own %M %d; \c
                  tee -q -o roots ls @roots; setattr -mod -unset top; setattr -mod -set top 1 @roots; \c
                  hierarchy -auto-top').
command(_, Top, Command) :-
    Top \== none,
    atom_concat('hierarchy -top ', Top, Command).
command(_, _, 'insbuf * A:lamarck_cell %d; proc -noopt; memory_collect; memory_map; setattr -unset init; \c
               insbuf * A:lamarck_cell %d; flatten; techmap; \c
               dfflegalize -cell $_DFF_?_ x -cell $_DFFSR_?PP_ x -cell $_DLATCH_P_ x t:$_FF_ %n; \c
               aigmap t:$_N* t:$_*NOT_ t:$_XNOR_ t:$_AOI* t:$_OAI*; \c
               setattr -unset src t:$_*; write_json design').

%!  reader(+Format:atom, +Path:atom, -Template:atom) is semidet.
%
%   An @ stands for the name of the file.

reader(verilog, Path, Template) :-
    (   file_name_extension(_, Extension, Path),
        downcase_atom(Extension, sv)
    ->  Template = 'read_verilog -sv -icells -I@_home @'
    ;   Template = 'read_verilog -icells -I@_home @'
    ).
reader(blif, _, 'read_blif -sop @; setattr -set lamarck_named 1 w:* w:$auto$* %d w:$false %d w:$true %d \c
                 w:$undef %d; rename -enumerate -pattern u% c:$auto$* t:$* %d').
reader(aiger, _, 'read_aiger -module_name @ @').

%!  run_yosys(+Folder:atom, +Arguments:list(atom)) is det.
%
%   An interrupt ends Yosys too. It only warns of an index that a bus lacks, and reads an `x` there.

run_yosys(Folder, Arguments) :-
    (   yosys_program(Program)
    ->  true
    ;   throw(error(existence_error(program, yosys),
                    context(_, 'this netlist needs Yosys: install it (Debian: yosys)')))
    ),
    setup_call_cleanup(
        process_create(Program, Arguments,
                       [cwd(Folder), stdin(null), stdout(null), stderr(pipe(Errors)), process(Process)]),
        ( read_string(Errors, _, Complaints), process_wait(Process, Status) ),
        ( close(Errors), ( var(Status) -> process_kill(Process, kill), process_wait(Process, _) ; true ) )),
    split_string(Complaints, "\n", " ", Lines),
    (   member(Mark, ['ERROR: ', 'Warning: ']),
        member(Line, Lines),
        sub_atom(Line, _, _, After, Mark),
        sub_atom(Line, _, After, 0, Message),
        ( Mark == 'ERROR: ' -> true ; sub_atom(Message, _, _, _, 'out of bounds') )
    ->  throw(refused(yosys(Message), Line))
    ;   Status == exit(0)
    ->  true
    ;   format(atom(Message), 'it ended with ~w, so a file may be malformed or cut short', [Status]),
        throw(refused(yosys(Message), ''))
    ).

%!  check_one_root(+Listing:string) is det.
%
%   Listing has the modules that no other uses.

check_one_root(Listing) :-
    split_string(Listing, "\n", "", Lines),
    findall(Root, ( member(Line, Lines), atom_concat('  ', Root, Line) ), Roots),
    (   Roots = [_]
    ->  true
    ;   Roots == []
    ->  throw(refused(empty, ''))
    ;   throw(refused(several_tops(Roots), ''))
    ).

%!  reject(+Problem, +Where:text, +Inputs:list, +Main:atom) is det.
%
%   Where may have the name of an input and a line. The line of the error is 0 if Yosys gives none.

reject(Problem, Where, Inputs, Main) :-
    atom_codes(Where, Codes),
    (   member(input(_, Name, Path), Inputs),
        atom_codes(Name, NameCodes),
        phrase(( string(_), NameCodes, ":", integer(Line), remainder(_) ), Codes)
    ->  true
    ;   (   sub_atom(Where, _, _, _, liberty),
            memberchk(input(liberty, _, Path), Inputs)
        ->  true
        ;   Path = Main
        ),
        (   phrase(( string(_), "line ", integer(Line), remainder(_) ), Codes)
        ->  true
        ;   Line = 0
        )
    ),
    throw(error(syntax_error(netlist(Problem)), file(Path, Line, -1, _))).
