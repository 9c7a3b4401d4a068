;; One dense layer, four floats at a time. `npm run build:wasm -w @ghostline/core` turns this into dense-wasm.ts.
(module
  (memory (export "memory") 1)

  ;; Takes byte addresses, and byte lengths of the inputs and the outputs. The outputs are a multiple of 16 floats.
  ;; `weights` has a row for each input, then a row of biases. No output is less than `floor`.
  (func (export "dense")
    (param $inputs i32) (param $inputBytes i32) (param $weights i32) (param $outputs i32) (param $outputBytes i32)
    (param $floor f32)
    (local $column i32) (local $input i32) (local $row i32) (local $out i32)
    (local $x v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)

    (loop $columns
      (local.set $a (local.tee $b (local.tee $c (local.tee $d (f32x4.splat (f32.const 0))))))
      (local.set $row (i32.add (local.get $weights) (local.get $column)))
      (local.set $input (i32.const 0))
      (loop $rows
        (local.set $x (v128.load32_splat (i32.add (local.get $inputs) (local.get $input))))
        (local.set $a (f32x4.add (local.get $a) (f32x4.mul (local.get $x) (v128.load (local.get $row)))))
        (local.set $b (f32x4.add (local.get $b) (f32x4.mul (local.get $x) (v128.load offset=16 (local.get $row)))))
        (local.set $c (f32x4.add (local.get $c) (f32x4.mul (local.get $x) (v128.load offset=32 (local.get $row)))))
        (local.set $d (f32x4.add (local.get $d) (f32x4.mul (local.get $x) (v128.load offset=48 (local.get $row)))))
        (local.set $row (i32.add (local.get $row) (local.get $outputBytes)))
        (br_if $rows (i32.lt_u (local.tee $input (i32.add (local.get $input) (i32.const 4))) (local.get $inputBytes))))

      (local.set $x (f32x4.splat (local.get $floor)))
      (local.set $out (i32.add (local.get $outputs) (local.get $column)))
      (v128.store (local.get $out)
        (f32x4.pmax (local.get $x) (f32x4.add (local.get $a) (v128.load (local.get $row)))))
      (v128.store offset=16 (local.get $out)
        (f32x4.pmax (local.get $x) (f32x4.add (local.get $b) (v128.load offset=16 (local.get $row)))))
      (v128.store offset=32 (local.get $out)
        (f32x4.pmax (local.get $x) (f32x4.add (local.get $c) (v128.load offset=32 (local.get $row)))))
      (v128.store offset=48 (local.get $out)
        (f32x4.pmax (local.get $x) (f32x4.add (local.get $d) (v128.load offset=48 (local.get $row)))))
      (br_if $columns
        (i32.lt_u (local.tee $column (i32.add (local.get $column) (i32.const 64))) (local.get $outputBytes))))))
