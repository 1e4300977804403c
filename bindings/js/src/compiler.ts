// SPDX-License-Identifier: Apache-2.0
//
// Checking, code, layouts and reflection.
import type { Call, Pointer } from './engine.js';
import { errorOf } from './error.js';
import { engine } from './full.js';
import type { LayoutOptions, Options, ParseOptions, Target } from './options.js';
import {
  codeOf,
  expectNoOthers,
  expectOk,
  expectValid,
  putParseOptions,
  takeText,
  verdictOf,
} from './program.js';
import type { Reflection } from './reflection.js';
import { parseJson, putLayoutOptions, putOptions, readReflection } from './settings.js';
import { parseShader } from './shader.js';
import type {
  Findings,
  Output,
  Pipeline,
  PipelineLayout,
  PipelineStage,
  Shader,
  Stage,
  Verdict,
} from './types.js';

/** SPIR-V comes as words, and the other targets as text. */
export type CodeOf<T extends Target> = T extends 'spirv' ? Uint32Array : string;

export type CompiledPipeline<P extends Pipeline, T extends Target> = {
  [S in keyof P]: Output<CodeOf<T>>;
} & Findings & { layout: PipelineLayout };

function readOutput(call: Call, output: Pointer): Output {
  const facts = parseJson<Omit<Output, 'code'>>(
    call.takeString(call.c.umber_output_to_json(output)),
  );
  return { code: codeOf(call, output), ...facts };
}

/** An array of `UmberPipelineStage`. Stages that are given the same shader share a program. */
function putStages(call: Call, stages: PipelineStage[], options: Options) {
  const { allowedExtensions, dialect, memoryBudget } = options;
  const programs = new Map<Shader, Pointer>();
  const fields = stages.flatMap(({ shader, entryPoint = '', overrides, ...others }) => {
    expectNoOthers(others);
    const own = putOptions(call, { allowedExtensions, dialect, memoryBudget, overrides });
    const program = programs.get(shader) ?? expectValid(call, parseShader(call, shader, own));
    programs.set(shader, program);
    return [program, call.putName(entryPoint), own];
  });
  return { list: call.putWords(fields), programs: [...programs.values()] };
}

/** The verdict of WebGPU's `createShaderModule`. A wrong shader is no exception. */
export function check(shader: Shader, options: ParseOptions = {}): Verdict {
  return engine.run((call) =>
    verdictOf(call, parseShader(call, shader, putParseOptions(call, options))),
  );
}

/** Code for one entry point or, as WGSL, for the whole module. It throws an `UmberError`. */
export function compile<T extends Target = 'spirv'>(
  shader: Shader,
  options: Options & { target?: T } = {},
): Output<CodeOf<T>> & Findings {
  return engine.run((call) => {
    const settings = putOptions(call, options);
    const program = expectValid(call, parseShader(call, shader, settings));
    const output = call.own(call.c.umber_generate(program, settings), call.c.umber_output_release);
    const findings = expectOk(call, output, [program]);
    return { ...(readOutput(call, output) as Output<CodeOf<T>>), ...findings };
  });
}

/** Code for all the stages of a pipeline, checked together and made to fit each other. */
export function compilePipeline<P extends Pipeline, T extends Target = 'spirv'>(
  pipeline: P,
  options: Options & LayoutOptions & { target?: T } = {},
): CompiledPipeline<P, T> {
  const { vertex, fragment, compute, ...others }: Partial<Record<Stage, PipelineStage>> = pipeline;
  expectNoOthers(others);
  const stages = Object.entries({ vertex, fragment, compute }).filter(([, stage]) => stage);
  return engine.run((call) => {
    const { list, programs } = putStages(
      call,
      stages.map(([, stage]) => stage!),
      options,
    );
    const result = call.c.umber_generate_pipeline(
      list,
      stages.length,
      putLayoutOptions(call, options),
    );
    const findings = expectOk(call, call.own(result, call.c.umber_pipeline_release), programs);
    const [, , outputs, count, layout] = call.words(result, 5);
    const compiled = call.words(outputs, count).map((pointer, i) => {
      const output = readOutput(call, pointer);
      if (output.stage === stages[i][0]) return [output.stage, output];
      throw errorOf(
        'pipeline-stage',
        `the ${stages[i][0]} stage has a ${output.stage} entry point`,
      );
    });
    return {
      ...Object.fromEntries(compiled),
      layout: JSON.parse(call.string(layout)),
      ...findings,
    };
  });
}

/** WebGPU's pipeline layout for `options.entryPoint`, or else one that serves the whole module. */
export function layout(
  shader: Shader,
  options: ParseOptions & LayoutOptions & Pick<Options, 'entryPoint' | 'overrides'> = {},
): PipelineLayout {
  const { entryPoint } = options;
  return engine.run((call) => {
    const { list, programs } = putStages(call, [{ shader, entryPoint }], options);
    const settings = putLayoutOptions(call, options);
    const output = entryPoint
      ? call.c.umber_generate_layout(list, 1, settings)
      : call.c.umber_generate_module_layout(programs[0], settings);
    return JSON.parse(takeText(call, output));
  });
}

/** What a module declares and uses, with the memory layout of each type. */
export function reflect(shader: Shader, options: ParseOptions = {}): Reflection {
  return engine.run((call) => {
    const program = parseShader(call, shader, putParseOptions(call, options));
    return readReflection(call, expectValid(call, program));
  });
}
