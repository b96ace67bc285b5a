// Package driver speaks the plug-in protocol for a Go file. In a package of its own, it takes none of the
// user's names.
package driver

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"strings"
	"time"
)

const mark = "\x1e"

// An Offer is a function's name, and a way to get the function. For a method, that makes a fresh object.
type Offer struct {
	Name string
	Get  func() interface{}
}

var requests = os.Stdin

// This runs before any of the user's code, which finds its input empty.
func init() {
	os.Stdin, _ = os.Open(os.DevNull)
}

var replies = bufio.NewWriter(os.Stdout)

// Serve answers requests until they end.
func Serve(offers []Offer) {
	tasks := map[string]Offer{}
	fmt.Fprint(replies, mark, "queens-plugin 1\n", mark, "tasks")
	for place, task := range []string{"list", "count"} {
		if offer, exists := find(offers, os.Args[place+1]); exists {
			tasks[task] = offer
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
		answer(reflect.ValueOf(tasks[task].Get()), n, task == "list")
	}
}

func find(offers []Offer, name string) (Offer, bool) {
	for _, offer := range offers {
		kind := reflect.TypeOf(offer.Get())
		if offer.Name == name && kind.NumIn() == 1 && isInteger(kind.In(0).Kind()) {
			return offer, true
		}
	}
	return Offer{}, false
}

func isInteger(kind reflect.Kind) bool {
	return reflect.Int <= kind && kind <= reflect.Uint64
}

func isList(value reflect.Value) bool {
	return (value.Kind() == reflect.Slice || value.Kind() == reflect.Array) && letters(value) == ""
}

func answer(function reflect.Value, n int, isListing bool) {
	arguments := []reflect.Value{reflect.ValueOf(n).Convert(function.Type().In(0))}
	start := time.Now()
	results := function.Call(arguments)
	fmt.Fprint(replies, mark, "time ", time.Since(start).Nanoseconds(), "\n")
	switch {
	case len(results) == 0:
		fmt.Fprint(replies, mark, "returned null\n")
	case isListing && isList(results[0]):
		for _, board := range elements(results[0]) {
			fmt.Fprint(replies, mark, "rows ", board, "\n")
		}
	default:
		fmt.Fprint(replies, mark, "returned ", encode(results[0]), "\n")
	}
	fmt.Fprint(replies, mark, "done\n")
}

func encode(value reflect.Value) string {
	switch kind := value.Kind(); {
	case kind == reflect.Invalid:
		return "null"
	case kind == reflect.Ptr || kind == reflect.Interface:
		return encode(value.Elem())
	case kind == reflect.Bool:
		return fmt.Sprint(value.Bool())
	case value.CanInt():
		return fmt.Sprint(value.Int())
	case value.CanUint():
		return fmt.Sprint(value.Uint())
	case kind == reflect.String:
		return quote(value.String())
	case isList(value):
		return "[" + strings.Join(elements(value), ",") + "]"
	case kind == reflect.Slice || kind == reflect.Array:
		return quote(letters(value))
	}
	return quote("a value that is neither a number nor a list")
}

func elements(list reflect.Value) []string {
	encoded := make([]string, list.Len())
	for i := range encoded {
		encoded[i] = encode(list.Index(i))
	}
	return encoded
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

func quote(text string) string {
	var escaped strings.Builder
	for _, letter := range text {
		if letter < ' ' || letter == '"' || letter == '\\' {
			fmt.Fprintf(&escaped, `\u%04x`, letter)
		} else {
			escaped.WriteRune(letter)
		}
	}
	return `"` + escaped.String() + `"`
}
