package library

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
	"time"

	"woodshed/plugins/api"
)

type day uint8

const (
	monday day = iota + 1
	tuesday
)

type inner struct{ n int }

func (i *inner) bump()       { i.n++ }
func (i inner) get() int     { return i.n }
func (d day) String() string { return [...]string{monday: "Mon", tuesday: "Tue"}[d] }

type outer struct {
	inner
	api.Section
	days []day
	err  error
	f    func(...int) int
}

type byLength []string

func (b byLength) Len() int           { return len(b) }
func (b byLength) Less(i, j int) bool { return len(b[i]) < len(b[j]) }
func (b byLength) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }

type operator func(int) int

func (o operator) twice(n int) int { return o(o(n)) }

type tree struct {
	children map[string]*tree
	parent   *tree
}

type pair[K comparable, V any] struct {
	Key   K
	Value V
}

type lap = api.Lap

var counter int

func next() int { counter++; return counter }

func three() (int, float64, string) { return next(), -0.5, "x" }

func mean[T ~int | ~float64 | ~int64](list ...T) (sum T) {
	for _, v := range list {
		sum += v
	}
	return sum / T(len(list))
}

func negate(f float64, fs [2]float64) (float64, float64) { return 1 / f, 1 / fs[0] }

func Drill(*api.Studio) {
	o := outer{days: []day{tuesday}, err: errors.New("e"), f: func(n ...int) int { return len(n) }}
	o.bump()
	o.To = 4
	fmt.Printf("%v %d %d %v %q %x %08.3f %+d %c %U %t\n", o.days, o.get(), o.f(1, 2)+o.f(), o.Section, o.err, "hi", math.Pi, o.n, 'é', 'é', o.f == nil)
	fmt.Printf("%6v|%-6s|%3d|%v|%#v|%T|%*d|%%|%[1]d\n", monday, tuesday, monday, map[day]inner{2: {1}, 1: {2}}, []int{1}, o.days, 4, 7)
	fmt.Println(three())
	fmt.Println(counter, next(), counter, []int{next(), next()}, map[int]int{next(): next()})
	words := byLength{"ccc", "a", "bb"}
	sort.Sort(sort.Reverse(words))
	numbers := []float64{2, 1}
	sort.Float64s(numbers)
	fmt.Println(words, numbers, strings.Join(words, "-"), sort.SearchInts([]int{1, 3}, 3), strings.NewReplacer("a", "b").Replace("aa"))
	fmt.Println(operator(func(n int) int { return n * 3 }).twice(2), mean(1, 2), mean(1.0, 2), mean(time.Second, time.Minute))
	root := &tree{children: map[string]*tree{}}
	root.children["a"] = &tree{parent: root}
	seen := map[*tree]bool{root: true}
	fmt.Println(root.children["a"].parent == root, seen[root.children["a"].parent], root.children["b"] == nil)
	fmt.Printf("%v %+v\n", pair[string, day]{"k", monday}, []pair[int, *int]{{Key: 1}})
	laps := []lap{{Accuracy: 0.5, Counts: map[string]int{"a": 1}}, {Accuracy: 0.25}}
	sort.SliceStable(laps, func(i, j int) bool { return laps[i].Accuracy < laps[j].Accuracy })
	laps[1].Counts["a"]++
	fmt.Println(laps, new(lap).Finished, *new(7))
	grid := make([][]bool, 2)
	for i := range grid {
		grid[i] = make([]bool, 3)
		grid[i][i] = !grid[i][i]
	}
	zero := math.Copysign(0, -1)
	fmt.Println(grid, map[any]int{1: 1, "a": 2}[1], map[[2]int]string{{1, 2}: "x"}[[2]int{1, 2}], struct{}{})
	fmt.Println(negate(zero, [2]float64{zero}))
	var big uint64 = 1 << 63
	var small int32 = math.MinInt32
	fmt.Println(big>>1, float64(big), big/3, big > 1, small/-1, -small, uint32(small), int(float32(zero+2.9)), 5/2.0, 'a'+1, math.MaxInt64%big, int8(small>>24))
	bytes := []byte("abc")
	bytes[0]++
	bytes = append(bytes, "de"...)
	fmt.Printf("%s %v %q %v\n", bytes, bytes[4:], []rune("é"), string(bytes[:2]) == "bb")
	n := 0
again:
	if n++; n < 3 {
		goto again
	}
	var err error
	var missing *inner
	fmt.Println(n, err, err == nil, missing, any(missing) == nil, errors.Unwrap(fmt.Errorf("%w", o.err)) == o.err)
}
