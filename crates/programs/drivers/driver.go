// Package driver speaks the plug-in protocol for a Go file. In a package of its own, it takes none of the
// user's names.
package driver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"time"
)

const mark = "\x1e"

// offers has a way to get each function, by its name. For a method, that makes a fresh object.
var offers = map[string]func() interface{}{}

// Offer adds a function, unless its name is taken.
func Offer(name string, get func() interface{}) {
	if offers[name] == nil {
		offers[name] = get
	}
}

var requests = os.Stdin

// This runs before any of the user's code, which finds its input empty.
func init() {
	os.Stdin, _ = os.Open(os.DevNull)
}

var replies = bufio.NewWriter(os.Stdout)

// Serve answers requests until they end.
func Serve() {
	names := map[string]string{"list": os.Args[1], "count": os.Args[2]}
	fmt.Fprint(replies, mark, "queens-plugin 1\n", mark, "tasks")
	for _, task := range []string{"list", "count"} {
		if offers[names[task]] != nil {
			fmt.Fprint(replies, " ", task)
		}
	}
	fmt.Fprint(replies, "\n", mark, "ready\n")

	input := bufio.NewReader(requests)
	for replies.Flush() == nil {
		var word, task string
		var n int
		if _, err := fmt.Fscan(input, &word, &n, &task); err != nil {
			return
		}
		answer(reflect.ValueOf(offers[names[task]]()), n, task == "list")
	}
}

func send(word string, value interface{}) {
	text, _ := json.Marshal(value)
	fmt.Fprintf(replies, "%s%s %s\n", mark, word, text)
}

func answer(function reflect.Value, n int, isListing bool) {
	arguments := []reflect.Value{reflect.ValueOf(n).Convert(function.Type().In(0))}
	start := time.Now()
	results := function.Call(arguments)
	send("time", time.Since(start).Nanoseconds())
	result := plain(append(results, reflect.Value{})[0])
	if boards, isList := result.([]interface{}); isListing && isList {
		for _, board := range boards {
			send("rows", board)
		}
	} else {
		send("returned", result)
	}
	fmt.Fprint(replies, mark, "done\n")
}

// plain gives what JSON can say of a value.
func plain(value reflect.Value) interface{} {
	switch kind := value.Kind(); {
	case kind == reflect.Invalid:
		return nil
	case kind == reflect.Ptr || kind == reflect.Interface:
		return plain(value.Elem())
	case kind == reflect.Bool || kind == reflect.String || value.CanInt() || value.CanUint():
		return value.Interface()
	case kind != reflect.Slice && kind != reflect.Array:
		return "a value that is neither a number nor a list"
	case letters(value) != "":
		return letters(value)
	}
	list := make([]interface{}, value.Len())
	for i := range list {
		list[i] = plain(value.Index(i))
	}
	return list
}

// letters gives the text that a list of bytes or runes spells, if it does. Those types are also integers,
// but a list of columns has a number below that of any letter.
func letters(list reflect.Value) string {
	var text []rune
	for i := 0; i < list.Len(); i++ {
		switch element := list.Index(i); {
		case element.Kind() == reflect.Uint8 && element.Uint() >= ' ':
			text = append(text, rune(element.Uint()))
		case element.Kind() == reflect.Int32 && element.Int() >= ' ':
			text = append(text, rune(element.Int()))
		default:
			return ""
		}
	}
	return string(text)
}
