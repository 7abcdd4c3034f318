package values

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"

	"woodshed/plugins/api"
)

type point struct{ x, y int }

type grid [2][2]point

type level int

func (l level) String() string { return "L" + strconv.Itoa(int(l)) }

type node struct {
	value int
	next  *node
	kids  []*node
}

var total, half = sum(parts), float64(3 / 2)

var parts = []int{1, 2}

func init() { parts = append(parts, 4) }

func sum(list []int) (n int) {
	for _, v := range list {
		n += v
	}
	return
}

func swap(a, b int) (x, y int) { x, y = a, b; return y, x }

func variadic(prefix string, rest ...any) string { return prefix + fmt.Sprint(rest...) }

func Drill(*api.Studio) {
	fmt.Println(total, half, parts, variadic("a"), variadic("b", 1, "x", 2.5, nil))
	fmt.Println(swap(1, 2))
	var g grid
	h, p := g, &g[1][0]
	g[1][0] = point{3, 4}
	p.x++
	fmt.Printf("%v %+v %v %T\n", g, h[1], g == h, p)
	counts := map[point]level{{1, 2}: 3}
	for _, k := range []point{{1, 2}, {2, 1}} {
		v, ok := counts[k]
		counts[k]++
		fmt.Printf("%v %d %s %5v|%v\n", v, v, v, v, ok)
	}
	fmt.Println(counts, []level{1}, map[string][]int{"a": nil})
	var list *node
	for i := range 3 {
		list = &node{value: i, next: list}
		list.kids = append(list.kids, list.next)
	}
	for n := list; n != nil; n = n.next {
		fmt.Print(n.value, len(n.kids), n.kids[0] == nil, " ")
	}
	a := []int{1, 2, 3, 4}
	b := append(a[:1], a[2:]...)
	c := append(a[:1:1], 9)
	var none []int
	none = append(none, none...)
	fmt.Println(a, b, c, none == nil, copy(a, a[1:]), a, [2]int(a))
	var i8 int8 = 127
	var u8 uint8 = 3
	i8++
	zero := 0.0
	fmt.Println(i8, u8-4, ^u8, -7/2, -7%int(u8), i8>>9, u8<<7, -zero, 1/-zero, min(zero, -zero), max(zero/zero, 1), float32(0.1)+0.2, uint64(math.MaxUint64))
	text := "héllo, 世界"
	fmt.Println(text[1], len(text), []rune(text)[1], string(rune(65)), []byte(text[:2]), text < "i", strings.ToUpper(text))
	var sb strings.Builder
	sb.WriteString("x")
	sb.WriteByte('y')
	words := strings.Fields("pear fig apple")
	sort.Slice(words, func(i, j int) bool { return len(words[i]) < len(words[j]) })
	n, err := strconv.Atoi("z")
	fmt.Println(sb.String(), words, n, err, err != nil, strings.Map(func(r rune) rune { return r + 1 }, "ab"))
	d := 90 * time.Second / 4
	fmt.Println(d, d.Round(time.Second), time.Duration(1.5*float64(d)), struct{ D time.Duration }{d}, api.Section{From: 1, To: 2.5})
	nested := map[string]map[int]*point{"a": {1: {1, 1}}}
	nested["a"][1].y += 2
	fmt.Println(*nested["a"][1], nested["b"][2] == nil, len(nested["b"]))
	notes := []api.Note{{Beat: 1}, {Lane: 2}}
	first := notes[0]
	notes[0].Kind = api.Hold
	fmt.Printf("%+v %v %v\n", first, notes, first == notes[0])
}
