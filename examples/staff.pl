/* Repairing a table under a key, and asking what is certain. Two lists of staff were merged, and some
   people now have two rows. A repair deletes rows until each has one. Much can be answered without
   choosing a repair: it is so in all of them. The people are made up.

   In database theory this is called consistent query answering.
*/

:- use_module(library(lamarck)).

% employee(Id, Department, Source)
employee(1, sales,    payroll).
employee(2, sales,    payroll).
employee(2, research, directory).
employee(3, research, payroll).
employee(3, design,   directory).

site(sales, north).
site(research, south).
site(design, south).

% The payroll is the more trusted.
retractable(employee(_, _, payroll), 2).
retractable(employee(_, _, directory), 1).

false(key(Id)) :- employee(Id, One, _), employee(Id, Other, _), One @< Other.

works_at(Id, Site) :- employee(Id, Department, _), site(Department, Site).

/** <examples>

?- revise(Repair).
Repair = [retract(employee(2, research, directory)), retract(employee(3, design, directory))].

?- aggregate_all(count, revision(_), Repairs).
Repairs = 4.

% The department of 3 is in doubt, but not the site.
?- findall(Id-Site, holds(works_at(Id, Site), [in(every)]), Certain).
Certain = [1-north, 3-south].

?- findall(Site, holds(works_at(2, Site), [in(some)]), Possible).
Possible = [north, south].

% In the cheapest repairs the payroll is believed.
?- holds(works_at(2, Site), [in(every), minimal(cost)]).
Site = north.

% It turns out that 2 has left sales.
?- holds(works_at(2, Site), [in(every), revision([retract(employee(2, sales, payroll))])]).
Site = south.

*/
