// A state machine with a synchronous reset, a memory, a constant output and a register with unused bits.
`define IDLE 2'd0
module top(input clk, rst, input [7:0] in, output [7:0] out);
  reg [1:0] state = `IDLE;
  reg [2:0] memory [0:1];
  reg [3:0] wide;
  always @(posedge clk) begin
    wide <= rst ? 0 : in[3:0] ^ in[7:4];
    if (rst) begin
      state <= `IDLE;
      memory[0] <= 5;
      memory[1] <= 2;
    end else begin
      case (state)
        0: state <= in[0] ? 1 : 0;
        1: state <= in[1] ? 2 : 3;
        2: state <= {in[2], 1'b1};
        default: state <= in[3] ? 0 : 2;
      endcase
      if (state == 2) memory[in[4]] <= in[7:5];
    end
  end
  assign out = {1'b1, in[0], wide[0], memory[in[6]], state};
endmodule
