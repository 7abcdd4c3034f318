package control

import (
	"errors"
	"fmt"

	"woodshed/plugins/api"
)

type shape interface{ area() float64 }

type square struct{ side float64 }

type tagged struct {
	*square
	name string
}

func (s square) area() float64    { return s.side * s.side }
func (s *square) grow(by float64) { s.side += by }

type fault struct{ code int }

func (f *fault) Error() string { return fmt.Sprint("fault ", f.code) }

type stack[T any] struct{ items []T }

func (s *stack[T]) push(v T) { s.items = append(s.items, v) }

func mapped[A, B any](list []A, f func(A) B) (out []B) {
	for _, v := range list {
		out = append(out, f(v))
	}
	return out
}

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func guarded(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("caught: %v", r)
		}
	}()
	f()
	return nil
}

func doubled() (n int) {
	for i := range 2 {
		defer fmt.Println("deferred", i, n)
	}
	defer func() { n *= 2 }()
	return 21
}

func clamp(n *int) {
	if *n > 1 {
		*n = 1
	}
}

func describe(x any) string {
	switch v := x.(type) {
	default:
		return fmt.Sprintf("%T", v)
	case nil:
		return "nil"
	case int, string:
		return fmt.Sprint("plain ", v)
	case shape:
		return fmt.Sprint("shape ", v.area())
	case error:
		return v.Error()
	}
}

func Drill(*api.Studio) {
	t := tagged{&square{2}, "t"}
	area, grow := t.area, t.grow
	grow(1)
	fmt.Println(area(), t.area(), square.area(square{4}), doubled())
	for _, x := range []any{nil, 1, "s", t, square{1}, &fault{3}, 2.5, []square{}} {
		fmt.Println(describe(x))
	}
	low, high := 0, 5
	clamp(&low)
	clamp(&high)
	q := &struct{ a, b []int }{a: []int{low}}
	q.a, q.b = []int{high}, q.a
	fmt.Println(q)
	var target *fault
	base := errors.New("base")
	wrapped := fmt.Errorf("a: %w, %w", &fault{7}, base)
	found := errors.As(wrapped, &target)
	fmt.Println(wrapped, found, target.code, errors.Is(wrapped, base), wrapped == base)
	var s stack[string]
	s.push("a")
	fmt.Println(mapped(s.items, func(v string) int { return len(v) }))
	var later []func() int
outer:
	for i := 0; i < 4; i++ {
		for j := range upTo(4) {
			switch {
			case j > i, i == 1:
				continue outer
			case i == 3:
				break outer
			}
			later = append(later, func() int { i += 10; return i + j })
		}
	}
	for _, f := range later {
		fmt.Print(f(), " ")
	}
	var fib func(int) int
	fib = func(n int) int {
		if n < 2 {
			return n
		}
		return fib(n-1) + fib(n-2)
	}
	handlers := map[string]func(int) int{"fib": fib}
	holder := struct{ f func(int) int }{handlers["fib"]}
	fmt.Println(holder.f(12), handlers["none"] == nil)
	var nothing *square
	var empty map[int]int
	zero := 0
	for _, f := range []func(){
		func() { _ = later[9] }, func() { nothing.grow(1) }, func() { empty[1] = 1 }, func() { _ = 1 / zero },
		func() { panic(&fault{1}) }, func() { _ = any(1).(string) }, func() { _ = later[zero+3 : 1] }, func() {},
	} {
		fmt.Println(guarded(f))
	}
}
