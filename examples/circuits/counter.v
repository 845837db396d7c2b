// A counter of four bits with no reset. Only its upper two bits can be seen.
module counter(input clk, input en, output [1:0] high);
  reg [3:0] q;
  wire [3:0] next;
  wire [2:0] carry;
  assign carry = {carry[1:0], en} & q[2:0];
  assign next = q ^ {carry, en};
  assign high = q[3:2];
  always @(posedge clk) q <= next;
endmodule
