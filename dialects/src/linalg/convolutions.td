// The named ops that slide a window over their input: convolutions and pooling.
//
// In subscripts `n` is the batch, `g` the group, `c` the channel and `f` the filter. Along the depth, height and width,
// `od`, `oh` and `ow` count the windows, `kd`, `kh` and `kw` move within one, and `id`, `ih` and `iw` are where that is.
#ifndef LINALG_CONVOLUTIONS_TD
#define LINALG_CONVOLUTIONS_TD
include "contractions.td"

class Linalg_Steps<int rank> : DefaultValuedOptionalAttr<RankedI64ElementsAttr<[rank]>, "dense<1> : tensor<" # rank # "xi64>">;

// An op whose window has `rank` axes, with `strides` between windows and `dilations` between the elements of one.
class Linalg_WindowOp<Dialect dialect, string mnemonic, int rank, string loops, string reductions, dag operands, code scalar>
    : Linalg_NamedOp<dialect, mnemonic, loops, reductions, operands, scalar,
                     (ins Linalg_Steps<rank>:$strides, Linalg_Steps<rank>:$dilations), [LinalgConvolutionOpInterface],
                     !foreach(i, !range(!sub(3, rank), 3), !substr("dhw", i, 1))> {
  string windowMeaning = " Along each axis, `iw` is `ow` times its stride plus `kw` times its dilation.";
  defvar steps = "[i64; $Self::DEFINITION.window_rank()]";
  let moreBuilders = [OpBuilder<"strided", !con(builderOperands, (ins steps:$strides, steps:$dilations)),
                                "Self::DEFINITION.build_strided(b, &inputs, output, &strides, &dilations)", builderResult>];
}

class Linalg_PlainConv<int rank, string loops, string reductions, list<string> subscripts>
    : Linalg_NamedOp<Linalg_Dialect, "conv_" # rank # "d", loops, reductions, !dag(ins, subscripts, ["a", "b", "out"]),
                     linalgMultiplyAdd, (ins), [LinalgConvolutionOpInterface]> {
  let summary = "adds a " # rank # "-D convolution without channels to the output";
  let meaning = "The image `a` and the filter `b` are first converted to the output's element type.";
}

def Linalg_Conv1DOp : Linalg_PlainConv<1, "ow, kw", "kw", ["ow + kw", "kw", "ow"]>;
def Linalg_Conv2DOp : Linalg_PlainConv<2, "oh, ow, kh, kw", "kh, kw", ["oh + kh, ow + kw", "kh, kw", "oh, ow"]>;
def Linalg_Conv3DOp : Linalg_PlainConv<3, "od, oh, ow, kd, kh, kw", "kd, kh, kw",
    ["od + kd, oh + kh, ow + kw", "kd, kh, kw", "od, oh, ow"]>;

class Linalg_Conv<string mnemonic, int rank, string loops, string reductions, list<string> subscripts>
    : Linalg_WindowOp<Linalg_Dialect, mnemonic, rank, loops, reductions, !dag(ins, subscripts, ["a", "b", "out"]),
                      linalgMultiplyAdd> {
  let summary = "adds a " # rank # "-D convolution to the output";
  let meaning = "The image `a` and the filter `b` are first converted to the output's element type." # windowMeaning;
}

multiclass Linalg_ConvAndQuantized<string mnemonic, int rank, string loops, string reductions, list<string> subscripts> {
  def Op : Linalg_Conv<mnemonic, rank, loops, reductions, subscripts>;
  def QOp : Linalg_WindowOp<Linalg_Dialect, mnemonic # "_q", rank, loops, reductions,
      !dag(ins, [subscripts[0], subscripts[1], "", "", subscripts[2]], ["a", "b", "a_zero", "b_zero", "out"]),
      linalgShiftedMultiplyAdd> {
    let summary = "adds a quantized " # rank # "-D convolution to the output";
    let meaning = "The image `a` and the filter `b` are converted to the output's element type, and each has its zero "
                  # "point subtracted." # windowMeaning;
    let exampleElements = ["i8", "i8", "i32", "i32", "i32"];
  }
}

def Linalg_Conv1DNwcWcfOp : Linalg_Conv<"conv_1d_nwc_wcf", 1, "n, ow, f, kw, c",
    "kw, c", ["n, iw, c", "kw, c, f", "n, ow, f"]>;
def Linalg_Conv1DNcwFcwOp : Linalg_Conv<"conv_1d_ncw_fcw", 1, "n, f, ow, c, kw",
    "c, kw", ["n, c, iw", "f, c, kw", "n, f, ow"]>;
defm Linalg_Conv2DNhwcHwcf : Linalg_ConvAndQuantized<"conv_2d_nhwc_hwcf", 2, "n, oh, ow, f, kh, kw, c",
    "kh, kw, c", ["n, ih, iw, c", "kh, kw, c, f", "n, oh, ow, f"]>;
defm Linalg_Conv2DNhwcFhwc : Linalg_ConvAndQuantized<"conv_2d_nhwc_fhwc", 2, "n, oh, ow, f, kh, kw, c",
    "kh, kw, c", ["n, ih, iw, c", "f, kh, kw, c", "n, oh, ow, f"]>;
defm Linalg_Conv2DNchwFchw : Linalg_ConvAndQuantized<"conv_2d_nchw_fchw", 2, "n, f, oh, ow, c, kh, kw",
    "c, kh, kw", ["n, c, ih, iw", "f, c, kh, kw", "n, f, oh, ow"]>;
def Linalg_Conv2DNgchwFgchwOp : Linalg_Conv<"conv_2d_ngchw_fgchw", 2, "n, g, f, oh, ow, c, kh, kw",
    "c, kh, kw", ["n, g, c, ih, iw", "f, g, c, kh, kw", "n, g, f, oh, ow"]>;
defm Linalg_Conv2DNgchwGfchw : Linalg_ConvAndQuantized<"conv_2d_ngchw_gfchw", 2, "n, g, f, oh, ow, c, kh, kw",
    "c, kh, kw", ["n, g, c, ih, iw", "g, f, c, kh, kw", "n, g, f, oh, ow"]>;
defm Linalg_Conv2DNhwgcGfhwc : Linalg_ConvAndQuantized<"conv_2d_nhwgc_gfhwc", 2, "n, oh, ow, g, f, kh, kw, c",
    "kh, kw, c", ["n, ih, iw, g, c", "g, f, kh, kw, c", "n, oh, ow, g, f"]>;
defm Linalg_Conv3DNdhwcDhwcf : Linalg_ConvAndQuantized<"conv_3d_ndhwc_dhwcf", 3, "n, od, oh, ow, f, kd, kh, kw, c",
    "kd, kh, kw, c", ["n, id, ih, iw, c", "kd, kh, kw, c, f", "n, od, oh, ow, f"]>;
def Linalg_Conv3DNcdhwFcdhwOp : Linalg_Conv<"conv_3d_ncdhw_fcdhw", 3, "n, f, od, oh, ow, c, kd, kh, kw",
    "c, kd, kh, kw", ["n, c, id, ih, iw", "f, c, kd, kh, kw", "n, f, od, oh, ow"]>;

// In a depthwise convolution each channel has filters of its own: one, or `m` of them.
def Linalg_DepthwiseConv1DNwcWcOp : Linalg_Conv<"depthwise_conv_1d_nwc_wc", 1, "n, ow, c, kw",
    "kw", ["n, iw, c", "kw, c", "n, ow, c"]>;
def Linalg_DepthwiseConv1DNcwCwOp : Linalg_Conv<"depthwise_conv_1d_ncw_cw", 1, "n, ow, c, kw",
    "kw", ["n, c, iw", "c, kw", "n, c, ow"]>;
def Linalg_DepthwiseConv1DNwcWcmOp : Linalg_Conv<"depthwise_conv_1d_nwc_wcm", 1, "n, ow, c, m, kw",
    "kw", ["n, iw, c", "kw, c, m", "n, ow, c, m"]>;
defm Linalg_DepthwiseConv2DNhwcHwc : Linalg_ConvAndQuantized<"depthwise_conv_2d_nhwc_hwc", 2, "n, oh, ow, c, kh, kw",
    "kh, kw", ["n, ih, iw, c", "kh, kw, c", "n, oh, ow, c"]>;
def Linalg_DepthwiseConv2DNchwChwOp : Linalg_Conv<"depthwise_conv_2d_nchw_chw", 2, "n, oh, ow, c, kh, kw",
    "kh, kw", ["n, c, ih, iw", "c, kh, kw", "n, c, oh, ow"]>;
defm Linalg_DepthwiseConv2DNhwcHwcm : Linalg_ConvAndQuantized<"depthwise_conv_2d_nhwc_hwcm", 2, "n, oh, ow, c, m, kh, kw",
    "kh, kw", ["n, ih, iw, c", "kh, kw, c, m", "n, oh, ow, c, m"]>;
def Linalg_DepthwiseConv3DNdhwcDhwcOp : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwc", 3, "n, od, oh, ow, kd, kh, kw, c",
    "kd, kh, kw", ["n, id, ih, iw, c", "kd, kh, kw, c", "n, od, oh, ow, c"]>;
def Linalg_DepthwiseConv3DNcdhwCdhwOp : Linalg_Conv<"depthwise_conv_3d_ncdhw_cdhw", 3, "n, od, oh, ow, kd, kh, kw, c",
    "kd, kh, kw", ["n, c, id, ih, iw", "c, kd, kh, kw", "n, c, od, oh, ow"]>;
def Linalg_DepthwiseConv3DNdhwcDhwcmOp : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwcm", 3, "n, od, oh, ow, m, kd, kh, kw, c",
    "kd, kh, kw", ["n, id, ih, iw, c", "kd, kh, kw, c, m", "n, od, oh, ow, c, m"]>;

// The loops of a pooling op, and its subscripts.
class Linalg_PoolingLayout<string text, int axes, string outputSubscripts, string windowSubscripts, string inputSubscripts> {
  string name = text;
  int rank = axes;
  string loops = outputSubscripts # ", " # windowSubscripts;
  string window = windowSubscripts;
  dag operands = (ins inputSubscripts:$x, windowSubscripts:$window, outputSubscripts:$out);
}
def Linalg_Nwc : Linalg_PoolingLayout<"nwc", 1, "n, ow, c", "kw", "n, iw, c">;
def Linalg_Ncw : Linalg_PoolingLayout<"ncw", 1, "n, c, ow", "kw", "n, c, iw">;
def Linalg_Nhwc : Linalg_PoolingLayout<"nhwc", 2, "n, oh, ow, c", "kh, kw", "n, ih, iw, c">;
def Linalg_Nchw : Linalg_PoolingLayout<"nchw", 2, "n, c, oh, ow", "kh, kw", "n, c, ih, iw">;
def Linalg_Ndhwc : Linalg_PoolingLayout<"ndhwc", 3, "n, od, oh, ow, c", "kd, kh, kw", "n, id, ih, iw, c">;

class Linalg_Pooling<Linalg_PoolingLayout layout, string kind, string what, code scalar, string element = "f32">
    : Linalg_WindowOp<Linalg_Dialect, "pooling_" # layout.name # "_" # kind, layout.rank, layout.loops, layout.window,
                      layout.operands, scalar> {
  let summary = "the " # what # " of each " # layout.rank # "-D window and the output's element";
  let meaning = "Only the shape of `window` matters. The input is converted to the output's element type." # windowMeaning;
  let exampleElements = !listsplat(element, 3);
}

multiclass Linalg_SumAndMaxPooling<Linalg_PoolingLayout layout> {
  def SumOp : Linalg_Pooling<layout, "sum", "sum", "out + x.cast()">;
  def MaxOp : Linalg_Pooling<layout, "max", "maximum", "out.max(x.cast())">;
}
multiclass Linalg_SignedPooling<Linalg_PoolingLayout layout> : Linalg_SumAndMaxPooling<layout> {
  def MinOp : Linalg_Pooling<layout, "min", "minimum", "out.min(x.cast())">;
}
multiclass Linalg_AllPooling<Linalg_PoolingLayout layout> : Linalg_SignedPooling<layout> {
  def MaxUnsignedOp : Linalg_Pooling<layout, "max_unsigned", "unsigned maximum", "out.max_unsigned(x.cast_unsigned())", "i32">;
  def MinUnsignedOp : Linalg_Pooling<layout, "min_unsigned", "unsigned minimum", "out.min_unsigned(x.cast_unsigned())", "i32">;
}

defm Linalg_PoolingNwc : Linalg_AllPooling<Linalg_Nwc>;
defm Linalg_PoolingNcw : Linalg_SumAndMaxPooling<Linalg_Ncw>;
defm Linalg_PoolingNhwc : Linalg_AllPooling<Linalg_Nhwc>;
defm Linalg_PoolingNchw : Linalg_SumAndMaxPooling<Linalg_Nchw>;
defm Linalg_PoolingNdhwc : Linalg_SignedPooling<Linalg_Ndhwc>;

#endif
