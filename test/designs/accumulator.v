// A hierarchy with parameters, a port that is left open, an enable and an asynchronous reset.
module add #(parameter W = 2) (input [W-1:0] a, b, output [W-1:0] sum, output carry);
  assign {carry, sum} = a + b;
endmodule

module hold #(parameter W = 2) (input clk, rst_n, en, input [W-1:0] d, output reg [W-1:0] q);
  always @(posedge clk or negedge rst_n)
    if (!rst_n) q <= 0;
    else if (en) q <= d;
endmodule

module top(input clk, rst, input [7:0] in, output [7:0] out);
  wire [5:0] total, next;
  add #(6) adder(.a(total), .b(in[5:0]), .sum(next), .carry());
  hold #(6) store(clk, ~rst, in[7], next, total);
  assign out = {&total[2:0], total > in[6:1], total};
endmodule
