// SPDX-License-Identifier: Apache-2.0
//
// Colours for WGSL, and roughly for all that is made of it. Only the compiler judges the code.
import { StreamLanguage, type StringStream, syntaxHighlighting } from '@codemirror/language';
import { classHighlighter } from '@lezer/highlight';

const words = (list: string) => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`);

const WGSL_KEYWORDS = String.raw`
  alias break case const const_assert continue continuing default diagnostic discard else enable
  false fn for if let loop override requires return struct switch true var while`;
const WGSL_TYPES = String.raw`
  bool [fiu]32 f16 vec[234][fhiu]? mat[234]x[234][fh]? array atomic ptr sampler\w* texture_\w+`;
const OTHER_KEYWORDS = String.raw`
  break case const constant continue default device discard else false for fragment groupshared
  highp if in inout kernel layout namespace null out precision register return shared static struct
  switch template thread threadgroup true typedef uniform using vertex while Op[A-Z]\w*`;
const OTHER_TYPES = String.raw`
  void (?:packed_)?(?:bool|u?int|float|half)(?:[234](?:x[234])?)? [biu]?vec[234] mat[234](?:x[234])?`;

/** The depth of block comments, which nest in WGSL. */
interface Depth {
  comments: number;
}

function skipComment(stream: StringStream, depth: Depth): string {
  while (depth.comments > 0 && !stream.eol()) {
    if (stream.match('/*')) ++depth.comments;
    else if (stream.match('*/')) --depth.comments;
    else stream.next();
  }
  return 'comment';
}

function languageOf(keywords: RegExp, types: RegExp) {
  const language = StreamLanguage.define<Depth>({
    startState: () => ({ comments: 0 }),
    token(stream, depth) {
      if (depth.comments === 0 && stream.match('/*')) depth.comments = 1;
      if (depth.comments > 0) return skipComment(stream, depth);
      if (stream.match(/^\/\/.*/) || (stream.sol() && stream.match(/^; .*/))) return 'comment';
      if (stream.match(/^(?:[@#]\w+|\[\[.*?\]\])/)) return 'meta';
      if (stream.match(/^"(?:[^"\\]|\\.)*"/)) return 'string';
      if (stream.match(/^%\w+/)) return null;
      if (stream.match(/^\.?\d(?:[ep][-+]|[\w.])*/)) return 'number';
      if (!stream.match(/^[\p{XID_Start}_]\p{XID_Continue}*/u)) {
        stream.next();
        return null;
      }
      if (keywords.test(stream.current())) return 'keyword';
      if (types.test(stream.current())) return 'typeName';
      return stream.peek() === '(' ? 'labelName' : null;
    },
    languageData: { commentTokens: { line: '//' } },
  });
  return [language, syntaxHighlighting(classHighlighter)];
}

export const wgsl = languageOf(words(WGSL_KEYWORDS), words(WGSL_TYPES));
export const generated = languageOf(words(OTHER_KEYWORDS), words(OTHER_TYPES));
