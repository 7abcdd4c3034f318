package judge_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"

	"woodshed/engine/judge"
)

func TestEveryReaderGetsEveryEventInOrder(t *testing.T) {
	const bars = 5000
	var log judge.Log
	read := func() {
		cursor, count := log.Cursor(), 0
		for ; cursor.Wait(t.Context()); count++ {
			if e, _ := cursor.Next(); e.Bar != count {
				t.Errorf("event %d is %+v", count, e)
				return
			}
		}
		if count != bars+1 {
			t.Errorf("a reader got %d events", count)
		}
	}
	var readers sync.WaitGroup
	readers.Go(read)
	readers.Go(read)
	for bar := range bars {
		log.Append(judge.Event{Kind: judge.Bar, Bar: bar})
	}
	log.Append(judge.Event{Kind: judge.End, Bar: bars})
	readers.Wait()
	read() // one that stalled for the whole lap
}

func TestAWaitEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan bool)
		go func() { result <- new(judge.Log).Cursor().Wait(ctx) }()
		synctest.Wait()
		cancel()
		if <-result {
			t.Error("an empty log had an event")
		}
	})
}
