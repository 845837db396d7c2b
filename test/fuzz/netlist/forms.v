`timescale 1ns/1ps
module dff(CK, Q, D); endmodule
/* Every form of statement */ (* top *)
module forms(input ck, input [3:0] a, b, output [1:0] y, output reg r);
  wire \n.1 , q; // a comment
  supply0 low;
  wire [0:3] w = a[0] ? ~(a & b) : {b[3:2], 2'b01};
  nand #(1, 2) g1(\n.1 , w[0], 1'b1), g2(k, low, a[2]);
  dff f1(ck, q, k), f2(.Q(p), .D(q), .CK(ck));
  assign {y[0], y[1]} = {p ~^ q, !\n.1 || k && w[3] ^ 1'h1};
  always @(posedge ck) begin r <= y[0]; end
endmodule
