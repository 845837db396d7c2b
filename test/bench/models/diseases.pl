% Each finding has some disease that causes it.

revisable(has(Disease), Prior) :- disease(Disease, Prior).

explained(Finding) :- causes(Disease, Finding), has(Disease).

false(Finding) :- finding(Finding), not explained(Finding).
