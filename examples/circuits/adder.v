// An adder of two bits that gives zero unless it is enabled, in the cells of cells.lib.
module adder(input en, input [1:0] a, b, output [2:0] sum);
  FA   U1(.A(a[0]), .B(b[0]), .CI(1'b0), .S(s0), .CO(c0));
  FA   U2(.A(a[1]), .B(b[1]), .CI(c0), .S(s1), .CO(c1));
  MUX2 U3(.A(1'b0), .B(s0), .S(en), .Y(sum[0]));
  MUX2 U4(.A(1'b0), .B(s1), .S(en), .Y(sum[1]));
  MUX2 U5(.A(1'b0), .B(c1), .S(en), .Y(sum[2]));
endmodule
