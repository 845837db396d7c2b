% The cheapest sets that contain every element.

revisable(chosen(Set), Price) :- price(Set, Price).

covered(Element) :- contains(Set, Element), chosen(Set).

false :- element(Element), not covered(Element).
