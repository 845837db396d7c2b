// No state: signs, shifts, a product, a function, a rising range and an escaped name.
module top(input clk, rst, input [7:0] in, output [7:0] out);
  function [1:0] ones(input [2:0] bits);
    ones = bits[0] + bits[1] + bits[2];
  endfunction
  wire signed [3:0] a = in[7:4];
  wire [0:3] b = in[3:0];
  wire [5:0] \a*b = a * $signed(b);
  assign out = {ones(b[0:2]) ^ {rst, ~(in[0] ^ 1) ? in[1] : in[2]}, in[7] ? \a*b : a >>> b[2:3]};
endmodule
