package plugins

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar gives the forms of each symbol, which is written <name>. The first form of
// each is the one used once a program is deep enough. Every form has one meaning in
// Go: expressions change nothing, and no map is ranged over in an order that shows.
var grammar = map[string][]string{
	"i": {"<I>", "<I>", "(<i> + <n>)", "(<i> <op> <i>)", "(<i> / (<i>%5 + 6))", "(<i> << (<u> % 70))", "min(<i>, <i>, <n>)", "max(<i>, <n>)", "len(<l>)", "len(<s>)", "m[<i>&3]",
		"int(<u>)", "int(<h>)", "int(math.Mod(clean(<f>), 99))", "pure(<i>, <i>)", "<r>.total()", "sh.total()", "fn(<i>)", "<r>.a", "first(<l>...)", "pick(<b>, <i>, <i>)", "(-<i>)", "int(d / time.Millisecond)"},
	"I":  {"a", "b", "c", "global", "v.a", "w.a", "p.a", "*q", "v.in[1]", "arr[2]", "arr[a&3]", "l[b&1]", "rs[c&1].a", "rs[0].in[a&1]", "chain.next.n"},
	"n":  {"1", "2", "3", "7", "100"},
	"op": {"+", "-", "*", "&", "|", "^", "&^"},
	"u":  {"u", "uint8(<i>)", "(<u> <op> <u>)", "(^<u>)", "(<u> >> 2)", "v.u"},
	"h":  {"h", "int16(<i>)", "(<h> <op> <h>)", "(<h> >> <u>)", "int16(int8(<u>))"},
	"f":  {"f", "v.f", "float64(<i>%999)", "(<f> + <f>)", "float64(<f> * 0.5)", "(<f> / <f>)", "(-<f>)", "min(<f>, <f>)", "max(<f>, 3/2)", "math.Floor(<f>)", "float64(float32(<f>))", "pick(<b>, <f>, <f>)", "d.Seconds()"},
	"s":  {"s", "w.s", `(s + "é")`, "short(<s> + <s>)", "fmt.Sprint(<i>, <b>)", "max(<s>, <s>)", "<r>.String()", "string(rune(65 + <i>&15))", `fmt.Sprintf("%v|%5.1f|%d", <r>, <f>, <l>)`},
	"b":  {"ok", "(<i> < <i>)", "(<f> >= <f>)", "(<s> == <s>)", "(<b> && <b>)", "(<b> || <b>)", "!<b>", "(<r> == <r>)", "(p == &v)", "(x == any(<i>))", "(arr != [4]int{})", "(<u> > <u>)"},
	"l":  {"l", "arr[1:]", "[]int{<i>, <i>}", "append(l[:2:2], <i>)", "v.in[:]", "make([]int, 2, 3)", "make([]int, 2+<i>&1)", "<l>[:2]"},
	"r":  {"v", "w", "(*p)", "rs[1]", "mr[<i>&1]", "(rec{a: <i>, f: <f>, in: [2]int{<i>, <i>}})", "(rec{s: <s>, u: <u>})", "bump(<r>)", "pick(<b>, <r>, <r>)"},
	"R":  {"v", "w", "*p", "rs[0]", "rs[1]", "mr[a&1]"},
	"S": {
		"<I> = <i>", "<I> <op>= <i>", "<I>++", "a, b = <i>, <i>", "l[0], l[1] = l[1], l[0]", "v, w = w, v", "c, arr[c&3] = <i>, <i>", "a, c = two(<i>, <i>)",
		"u = <u>", "h += <h>", "f = <f>", "v.f = <f>", "s = short(<s>)", "ok = <b>", "l = <l>", "<R> = <r>", "<R> = <r>", "m[<i>&3] += <i>", "delete(m, <i>&3)", "clear(m)",
		"a, ok = m[<i>&3]", "w, ok = mr[<i>&1]", "p = &w", "p = &rs[a&1]", "p = &rec{a: <i>}", "q = &a", "q = &p.in[0]", "q = &l[1]", "p.add(<i>)", "v.add(<i>)", "copy(l, <l>)",
		"x = <i>", "x = <r>", "x = <s>", "x = p", "x = nil", "x = count(<i>)", "b, ok = x.(int)", "sh = <r>", "sh = p", "sh = count(<i>)", "d = d/2 + time.Duration(<i>%99)*time.Millisecond",
		"chain = &link{<i>, chain}", "arr = [4]int{<i>, arr[0], 3: arr[1]}", "{ k := <i>; fn = func(n int) int { return n + k + a } }", "fn = <r>.plus", "keep = append(keep, func() int { b++; return <i> })",
		"{ z := &rec{a: <i>, in: [2]int{1, 2}}; z.a, z.in[0] = <i>, z.a; z.in[0], z.in[1] = z.in[1], z.in[0]; <B>; fmt.Println(z) }", "<I>, <I> = <i>, <i>",
		"{ z := [2]rec{<r>, <r>}; z[0], z[1] = z[1], z[0]; z = [2]rec{z[1], {a: z[0].a}}; <R> = z[a&1] }", "v = rec{a: v.in[0], in: [2]int{v.a, v.in[0]}}",
		"fmt.Println(<i>, <f>, <s>, <b>)", "fmt.Println(<r>, <l>, x)",
		"if <b> { <B> } else if <b> { <B> } else { <B> }", "if c, ok := m[<i>&3]; ok { <B>; a += c }", "{ a, v := <i>, <r>; <B>; fmt.Println(a, v) }", "{ var w rec; var b int; <B>; fmt.Println(w, b) }",
		"for range 2 { <B> }", "for a := range 3 { <B>; b += a }", "for i := 0; i < 3; i++ { keep = append(keep, func() int { i++; return i }); if <b> { continue }; <B>; if <b> { break } }",
		"for i, c := range <l> { <B>; b += i + c }", "for b, c = range arr { <B> }", "for _, v := range rs { <B>; p = &v }", `for i, r := range "aé" { a += i + int(r) }`, "for k, n := range m { c += k * n }",
		"switch <i> & 3 { default: <B>; case 0, 2: <B>; fallthrough; case 1: <B> }", "switch { case <b>, <b>: <B>; case <b>: if <b> { break }; <B> }",
		"switch t := x.(type) { case int: a += t; case rec: w = t; case *rec: t.a++; case count, string: fmt.Println(t); default: <B> }",
		"func() { defer func(n int, r rec, g float64) { fmt.Println(n, r, g, a) }(<i>, <r>, <f>); <B> }()", "func() { defer func() { fmt.Println(recover()) }(); <B>; c = l[<i>&3]; <B> }()",
		"{ n := func() (a int) { defer func() { a += b }(); <B>; if <b> { return }; return <i> }(); c = n }",
	},
	"B": {"<S>", "<S>; <S>", "<S>; <S>; <S>"},
}

const generatedProgram = `package generated

import ("fmt"; "math"; "time"; "woodshed/plugins/api")

type rec struct { a int; u uint8; f float64; s string; in [2]int }
type count int
type link struct { n int; next *link }

var global = pure(seed, 2)
var seed = 5

func (r rec) total() int { r.a++; return r.a + r.in[0] }
func (r rec) plus(n int) int { return r.a + n }
func (r rec) String() string { return fmt.Sprint(r.a, r.u, r.f, len(r.s), r.in) }
func (r *rec) add(n int) { r.a += n }
func (c count) total() int { return int(c) }
func pure(a, b int) (n int) { if a > b { n += a }; n -= b; return }
func two(a, b int) (x, y int) { x, y = a, b; return y, x + 1 }
func first(list ...int) int { return list[0] }
func bump(r rec) rec { r.in[1]++; return r }
func short(s string) string { return s[:min(len(s), 12)] }
func clean(f float64) float64 { if math.IsNaN(f) || math.IsInf(f, 0) { return 0 }; return f }
func pick[T any](first bool, a, b T) T { if first { return a }; return b }

func Drill(*api.Studio) {
	a, b, c, u, h, f, s, ok, d := 1, -2, 3, uint8(200), int16(-5), 1.5, "s", true, time.Second
	v, w, arr, l, rs := rec{a: 4}, rec{s: "w"}, [4]int{1, 2, 3, 4}, []int{5, 6, 7}, []rec{{a: 8}, {a: 9}}
	m, mr, chain := map[int]int{1: 1}, map[int]rec{0: {a: 2}}, &link{1, &link{}}
	p, q, fn := &rec{}, new(int), func(n int) int { return n }
	var x any
	var sh interface{ total() int } = v
	var keep []func() int
	@
	for _, k := range keep { fmt.Println(k()) }
	fmt.Println(a, b, c, u, h, f, s, ok, d, v, w, arr, l, rs, m, mr, chain.n, p, *q, fn(1), x, sh, global)
}
`

var symbol = regexp.MustCompile(`<(\w+)>`)

// generate returns a random drill that prints its state as it goes.
func generate(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		return symbol.ReplaceAllStringFunc(text, func(name string) string {
			forms := grammar[strings.Trim(name, "<>")]
			if depth > 5 && name != "<I>" {
				return expand(forms[0], depth+1)
			}
			return expand(forms[random.IntN(len(forms))], depth+1)
		})
	}
	var body strings.Builder
	for i := range 30 {
		fmt.Fprintf(&body, "%s\nfmt.Println(%d, a, b, c, v, w, l, arr)\n", expand("<S>", 0), i)
	}
	return strings.Replace(generatedProgram, "@", body.String(), 1)
}
