% N queens with every kind of constraint. `queens convert --to dzn` writes its data:
%
%     queens convert 8 --queen b4 --to dzn > board.dzn
%     minizinc queens.mzn board.dzn
include "all_different.mzn";

int: n;
% Each line of these is a row and a column, from 0.
array[int, 1..2] of int: queens;
array[int, 1..2] of int: blocked;
% A sum is row + column, and a difference is row - column + n - 1.
array[int] of int: excluded_sums;
array[int] of int: excluded_differences;

set of int: Line = 0..n - 1;
array[Line] of var Line: column;

constraint all_different([column[row] | row in Line]);
constraint all_different([row + column[row] | row in Line]);
constraint all_different([row - column[row] | row in Line]);

constraint forall(k in index_set_1of2(queens))(column[queens[k, 1]] = queens[k, 2]);
constraint forall(k in index_set_1of2(blocked))(column[blocked[k, 1]] != blocked[k, 2]);
constraint forall(row in Line, v in excluded_sums)(row + column[row] != v);
constraint forall(row in Line, v in excluded_differences)(row - column[row] + n - 1 != v);

solve :: int_search(column, first_fail, indomain_median) satisfy;

output [show([column[row] | row in Line]), "\n"];
